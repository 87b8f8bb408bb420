const ZERO_WIDTH_SPACE = '\u200b';

/**
 * Keeps text from a user's file as text in VS Code's lenses, lists and notifications, where `$(name)`
 * would become an icon and `[label](command:...)` a link.
 */
export function plain(text: string): string {
  return text.replace(/(?<=[$\]])\(/g, `${ZERO_WIDTH_SPACE}(`);
}
