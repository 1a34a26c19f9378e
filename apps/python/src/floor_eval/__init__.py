"""How much of a score was free? Each function runs the `floor` command of the same name.

>>> import floor_eval as floor
>>> floor.audit("examples/certify/quiz.csv")["verdict"]
'LEAKS'
"""

from .errors import FloorError as FloorError
from .errors import InputError as InputError
from .errors import NodeNotFoundError as NodeNotFoundError
from .errors import Problem as Problem
from .finetuning import finetune as finetune
from .jobs import *  # noqa: F403
from .result import Result as Result
