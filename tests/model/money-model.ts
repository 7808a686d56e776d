// One project with two budget lines, paid from one restricted fund that also holds ten bags at 8 yuan. Amounts are fen.

export const BUDGET = [80_000, 50_000];

interface Amount {
  id: string;
  fen: number;
}
type Application = Amount & { line: number };

export interface Outlay extends Amount {
  line: number;
  isPaid: boolean;
  refunds: Amount[];
  application?: Application;
}

const sum = <Item extends Amount>(items: Item[], of = (item: Item) => item.fen) =>
  items.reduce((total, item) => total + of(item), 0);

export class MoneyModel {
  gifts: Amount[] = [];
  issues: Amount[] = [];
  /** Goods that came back from an issue, each as a batch of its own. */
  returns: (Amount & { issue: Amount })[] = [];
  applications: Application[] = [];
  outlays: Outlay[] = [];

  net = (outlay: Outlay) => outlay.fen - sum(outlay.refunds);
  stock = () => 10 - sum(this.issues) / 800;
  returnedOf = (issue: Amount) => sum(this.returns.filter((one) => one.issue === issue));
  paid = () => sum(this.outlays, ({ fen, isPaid }) => (isPaid ? fen : 0));
  free = () => sum(this.gifts) - sum(this.outlays, this.net);
  balance = () =>
    sum(this.gifts) +
    this.stock() * 800 +
    sum(this.returns) -
    sum(this.outlays, (outlay) => (outlay.isPaid ? this.net(outlay) : 0));
  leftOn = (application: Application) =>
    application.fen - sum(this.outlays.filter((outlay) => outlay.application === application));

  available(line: number) {
    const on = <Item extends { line: number }>(items: Item[]) => items.filter((item) => item.line === line);
    return BUDGET[line]! - sum(on(this.outlays), this.net) - sum(on(this.applications), this.leftOn);
  }

  /** Whether there is room for this much more of it. */
  fits = ({ application, line, fen }: Outlay, more = fen) =>
    more <= Math.min(this.free(), application ? this.leftOn(application) : this.available(line));

  mayChange = (outlay: Outlay, fen: number) =>
    fen !== outlay.fen && fen >= sum(outlay.refunds) && this.fits(outlay, fen - outlay.fen);

  drop(item: Amount) {
    for (const name of ['gifts', 'issues', 'returns', 'outlays'] as const)
      this[name] = this[name].filter((other) => other !== item) as never;
  }
}
