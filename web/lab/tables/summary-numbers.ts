// How likely it is that a row holds the sum, mean or extremes of the rows above it by chance alone.

/** The numbers of a column, down to some row. */
export class Tally {
  count = 0;
  sum = 0;
  mean = 0;
  last = 0;
  /** The sum of squared deviations from the mean. */
  private scatter = 0;
  readonly most = { value: Number.NEGATIVE_INFINITY, ties: 0 };
  readonly least = { value: Number.POSITIVE_INFINITY, ties: 0 };

  add(value: number): void {
    if (Number.isNaN(value)) return;
    const offset = value - this.mean;
    this.mean += offset / ++this.count;
    this.scatter += offset * (value - this.mean);
    this.sum += value;
    this.last = value;
    if (value > this.most.value) Object.assign(this.most, { value, ties: 0 });
    if (value < this.least.value) Object.assign(this.least, { value, ties: 0 });
    if (value === this.most.value) this.most.ties++;
    if (value === this.least.value) this.least.ties++;
  }

  get deviation(): number {
    return Math.sqrt(this.scatter / (this.count - 1));
  }
}

/** The place of the last digit that is not 0: 0.01 for 3.25, and 100 for 1200. */
function lastPlace(value: number): number {
  const [digits = "", exponent] = Math.abs(value).toExponential().split("e");
  return Math.max(10 ** (Number(exponent) - Math.max(0, digits.length - 2)), 1e-9 * Math.abs(value));
}

const unitOf = (value: number): number => Math.max(Math.min(1, lastPlace(value)), 1e-9 * Math.abs(value));
const roundsTo = (exact: number, value: number): boolean => Math.abs(exact - value) <= 0.501 * unitOf(value);

/** The chance that a value of data would be as near to the statistic as this one; nothing if it is not near. */
type Statistic = (value: number, above: Tally) => number | undefined;

const sum: Statistic = (value, { sum, count, last, most, least }) => {
  const size = Math.abs(value);
  // Where each value doubles the last, each is about the sum of those before it.
  const doubles = Math.abs(2 * last - value) <= 0.02 * size;
  // One value that dwarfs the rest is about the sum too, and data may repeat it.
  const repeats = [most, least].some((end) => Math.abs(end.value - value) <= 1e-3 * size);
  const largest = Math.max(most.value, -least.value);
  // Even with heavy tails, a value is t times the largest of the others only once in t × count.
  const rarity = size > largest ? largest / size / count : 1;
  if (roundsTo(sum, value))
    return count < 3 || repeats ? 1 : Math.max((rarity * unitOf(value)) / size, doubles ? 0.1 : 0);
  // A spreadsheet adds the values before it rounds them.
  const slack = Math.sqrt(count) * unitOf(value);
  const isNear = Math.abs(sum - value) <= slack && largest < 0.45 * size;
  return isNear ? Math.min((2 * slack) / size, 1 / count) : undefined;
};
const mean: Statistic = (value, { mean, deviation }) =>
  roundsTo(mean, value) ? lastPlace(value) / Math.min(2 * deviation, Math.abs(value)) : undefined;
const sumOrMean: Statistic = (value, above) => sum(value, above) ?? mean(value, above);
const deviation: Statistic = (value, { deviation }) =>
  roundsTo(deviation, value) ? lastPlace(value) / Math.abs(value) : undefined;
const count: Statistic = (value, { count }) => (value === count ? 1 / count : undefined);
const most: Statistic = (value, { most, count }) => (value === most.value ? most.ties / count : undefined);
const least: Statistic = (value, { least, count }) => (value === least.value ? least.ties / count : undefined);

export interface Column {
  values: Float64Array;
  /** Of the rows above the summary. */
  tally: Tally;
}

export interface Match {
  /** That every number of the row is the same statistic of its column. */
  whole?: number;
  isSum: boolean;
  /** That some are sums or means, as in a row with a total of sales and an average price. */
  partial?: number;
}

/** A row may match any of several statistics, which makes a match likelier. A sum lies apart from the others. */
const LIKELY_STATISTICS = 3;

const product = (chances: number[]): number => chances.reduce((all, chance) => all * Math.min(1, chance), 1);

export function matchOf(columns: Column[], row: number, rowsAbove: number): Match {
  const filled = columns.filter(({ values, tally }) => !Number.isNaN(values[row]) && tally.count > 1);
  const chancesOf = (statistic: Statistic) =>
    filled.map(({ values, tally }) => statistic(values[row] as number, tally));
  const inAll = (statistic: Statistic): number[] => {
    const chances = chancesOf(statistic);
    return filled.length === 0 || chances.includes(undefined) ? [] : [product(chances as number[])];
  };
  // In sorted data a repeated last row holds every maximum, and a repeated value may be the count.
  const isRepeat = () =>
    filled[0]?.values
      .subarray(0, rowsAbove)
      .some((_, other) => filled.every(({ values }) => values[other] === values[row]));
  const weak = [most, least, count].flatMap(inAll);
  const wholes = [...[sum, mean, sumOrMean, deviation].flatMap(inAll), ...(weak.length > 0 && isRepeat() ? [1] : weak)];
  // Among many columns, one is likelier to match.
  const means = chancesOf(mean).map((chance = 1) => (chance < 1e-4 ? chance : 1));
  const partial = product(chancesOf(sum).map((chance = 1, at) => 2 * filled.length * Math.min(chance, means[at] ?? 1)));
  return {
    whole: wholes.length > 0 ? Math.min(1, ...inAll(sum), LIKELY_STATISTICS * Math.min(...wholes)) : undefined,
    isSum: inAll(sum).length > 0,
    partial: partial < 1 ? partial : undefined,
  };
}

/** That a row of data would be the sum of the tallied rows, and larger than each, in every column that it fills. */
export function chanceOfSum(columns: Column[], row: number): number {
  let chance = 1;
  for (const { values, tally } of columns) {
    const value = values[row] as number;
    if (Number.isNaN(value) || (value === 0 && tally.sum === 0)) continue;
    const own = Math.abs(value) > Math.max(tally.most.value, -tally.least.value) ? sum(value, tally) : undefined;
    if (own === undefined) return 1;
    chance *= Math.min(1, own);
  }
  return chance;
}
