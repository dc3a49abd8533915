const today = () => new Date().getUTCDate();

export const dailyLimitReached = (usdPerDay: number): string =>
  `The server has spent its $${usdPerDay} for today. Ask again after midnight UTC, or raise PULLWRIGHT_USD_PER_DAY.`;

/** One run's view of the operator's daily limit, which every run of every process draws on. */
export class Funds {
  readonly #usdPerDay: number | undefined;
  readonly #readSpent: () => Promise<number>;
  #spent = 0;
  #day = 0;

  constructor(usdPerDay: number | undefined, readSpent: () => Promise<number>) {
    this.#usdPerDay = usdPerDay;
    this.#readSpent = readSpent;
  }

  /** The run's own spending counts at once, and that of the others once it has been read. */
  async update(justSpentUsd = 0): Promise<void> {
    if (this.#usdPerDay === undefined) return;
    this.#spent += justSpentUsd;
    const [day, spent] = [today(), await this.#readSpent()];
    this.#spent = day === this.#day ? Math.max(this.#spent, spent) : spent;
    this.#day = day;
  }

  readonly refusal = (): string | undefined => {
    const limit = this.#usdPerDay;
    const reached = limit !== undefined && this.#spent >= limit && this.#day === today();
    return reached ? dailyLimitReached(limit) : undefined;
  };
}
