const CONFIRM_MS = 2000;

/** Copies the command beside a button. Where the browser forbids that, it selects the command instead. */
export async function copyCommand(button: HTMLButtonElement): Promise<void> {
  const code = button.previousElementSibling!;
  const label = button.firstChild as Text;
  try {
    await navigator.clipboard.writeText(code.textContent);
    label.data = 'Copied';
  } catch {
    getSelection()?.selectAllChildren(code);
    label.data = 'Selected';
  }
  setTimeout(() => (label.data = 'Copy'), CONFIRM_MS);
}
