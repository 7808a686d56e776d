import { DONATIONS, inputsFor, PAGE } from './calls';
import { SEARCHES, WORKS } from './growth';
import { call, figure, printHead, printRow, race, time } from './measure';
import { importCost } from './sheets';
import { makeSite, withServer } from './site';

const SIZES = [10_000, 100_000, 300_000];

/** The embedded database has no baseline: the question is how long people wait. */
export async function measureEmbedded() {
  printHead(
    'Donations in the embedded database',
    'First page',
    'Name search',
    'Search by serial number',
    'Final approval',
    'Finance overview',
    'Project dashboard',
    'Longest read during an import of 10,000',
    'Peak memory',
  );
  for (const donations of SIZES) {
    const [site, inputs] = [await makeSite('embedded', donations), inputsFor(donations)];
    const times = await withServer(site, (server) => {
      const listing = (inputOf: (n: number) => object) => (n: number) => () =>
        call(server.finance, `${DONATIONS}/GetAll`, inputOf(n));
      return race(
        [
          listing(() => PAGE),
          listing(inputs.name),
          SEARCHES['Search: a serial number'](server),
          WORKS['A final approval, with its booking'](server),
          WORKS['Finance overview'](server),
          WORKS['Project dashboard: figures'](server),
        ],
        10,
      );
    });
    const { longestWait, memory } = await importCost(site, 10_000);
    printRow(figure(donations), ...times.map(time), time(longestWait), `${figure(memory)} MB`);
  }
}
