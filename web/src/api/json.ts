/** A number field gives NaN for text. JSON would make null of that, which the server takes for a field left empty. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) => (Number.isNaN(each) ? 'not a number' : each));
}
