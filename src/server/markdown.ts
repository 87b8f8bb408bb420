/** Makes any text inert in Markdown: no emphasis, HTML, icon or link, not even a bare address. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

export function markdownLink(text: string, uri: string): string {
  return `[${escapeMarkdown(text)}](${uri.replace(/[()<> ]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)})`;
}
