import type { Option, Template } from './template.js';

/**
 * Those of some types that can hold some requests. Most pods only ask whether any type is left, and one witness shows
 * that, so the list is made only when it is read. Of [2, 8, 4] cores, the 4 vouches for requests of 1, 2, 3 and 4; at 5
 * the search goes on to the 8. Requests only grow, so it never has to turn back.
 */
export class Fitting {
  readonly isEmpty: boolean;
  private readonly bounds: readonly { readonly room: Float64Array; readonly amount: number }[];
  /** The place of the last type that fits; -1 if none does. */
  private readonly witness: number;
  private listed: readonly Option[] | undefined;

  constructor(
    private readonly template: Pick<Template, 'room'>,
    private readonly among: readonly Option[],
    private readonly requests: ReadonlyMap<string, number> = new Map(),
    from = among.length - 1,
  ) {
    this.bounds = [...requests].map(([name, amount]) => ({ room: template.room(name), amount }));
    let witness = from;
    while (witness >= 0 && !this.fits(among[witness])) witness--;
    this.witness = witness;
    this.isEmpty = witness < 0;
  }

  get options(): readonly Option[] {
    return (this.listed ??= this.among.filter((option) => this.fits(option)));
  }

  plus(more: ReadonlyMap<string, number>): Fitting {
    const requests = new Map(this.requests);
    for (const [name, amount] of more) requests.set(name, (requests.get(name) ?? 0) + amount);
    return new Fitting(this.template, this.among, requests, this.witness);
  }

  /** `narrow` must judge each type by itself: it also gets those that are too small. */
  within(narrow: (options: readonly Option[]) => readonly Option[]): Fitting {
    return new Fitting(this.template, narrow(this.among), this.requests);
  }

  private fits(option: Option | undefined): boolean {
    if (option === undefined) return false;
    for (const { room, amount } of this.bounds) if (amount > (room[option.index] ?? 0)) return false;
    return true;
  }
}
