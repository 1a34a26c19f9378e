"""What a job returns."""

from collections.abc import Iterator, Mapping
from html import escape
from typing import Any


class Result(Mapping[str, Any]):
    """The object that `--json` prints. A notebook shows the HTML report, and `print` the terminal's.

    Attributes:
        good: Whether the verdict is good, which is when the command exits with 0.
        html: The report, as one self-contained page.
        markdown: The report's summary, for a pull request.
    """

    def __init__(self, data: Mapping[str, Any], *, good: bool, html: str, markdown: str, text: str) -> None:
        self._data = data
        self.good = good
        self.html = html
        self.markdown = markdown
        self._text = text

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __bool__(self) -> bool:
        # As a full mapping it would be true, and `assert floor.audit(...)` would pass a set that leaks.
        return self.good

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        # A frame keeps the notebook's styles and the report's apart.
        style = "width: 100%; height: 45rem; border: 0; resize: vertical"
        return f'<iframe title="Floor report" sandbox style="{style}" srcdoc="{escape(self.html)}"></iframe>'
