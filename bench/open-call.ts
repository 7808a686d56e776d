import { deepEqual, equal } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { callOf, publishedCall, type Guest } from '../tests/support/calls';
import { Client } from '../tests/support/client';
import { call, figure, median, printAgainst, printHead, printRow, race, time, timed, verdict } from './measure';
import { query, withServer, type Site } from './site';

const [RUSH, ALL] = [500, 1000];
const MINUTE = 60_000;

/** Each submission's moment in the last minute. They crowd towards its end, and the last 100 come in its last second. */
const momentOf = (n: number) =>
  n < 100 ? MINUTE - 1000 + n * 5 : (MINUTE - 1000) * Math.sqrt((n - 100) / (RUSH - 100));

export const measureOpenCall = (site: Site) =>
  withServer(site, async ({ url }) => {
    const officer = await new Client(url).signIn('officer', 'shanlu-demo');
    const [series] = (await officer.call('ProjectSeries/GetAll')).items;
    const open = await publishedCall(officer, callOf(series.id, { expertCount: 3 }));
    const guests: Guest[] = [];
    for (let n = 0; n < ALL; n++) {
      // Real applicants come from many addresses, and these from one.
      if (n % 50 === 0) await query(site.env.DATABASE_URL!, 'delete from throttles');
      guests.push(await open.start(`机构${n}`));
    }
    for (const guest of guests.slice(RUSH)) await guest.submit();

    // A deadline is a whole minute.
    const deadline = Math.ceil((Date.now() + MINUTE + 2000) / MINUTE) * MINUTE;
    await officer.call('OpenCall/Update', { ...(await open.send('Get')), deadline: new Date(deadline).toISOString() });
    const outcomes = await Promise.allSettled(
      guests.slice(0, RUSH).map(async ({ who, typed }, n) => {
        await sleep(deadline - MINUTE + momentOf(n) - Date.now());
        return (await timed(() => call(who, 'CallApplicant/Submit', typed))).ms;
      }),
    );
    const waits = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
    const lost = ALL - (await open.send('GetProgress')).counts.Submitted;
    const errors = RUSH - waits.length;
    printHead('An open call', 'Errors', 'Lost', 'Median', 'Slowest', 'Target');
    printRow(
      `${RUSH} submissions in the last minute`,
      figure(errors),
      figure(lost),
      time(median(waits)),
      time(Math.max(...waits)),
      verdict('no error, none lost', errors + lost === 0),
    );

    const ids = guests.map(({ id }) => id);
    await open.screen('Accept', ids);
    const experts = [];
    for (let n = 0; n < 20; n++) experts.push(await open.addExpert(`专家${n}`));
    await open.startScoring();
    let count = 0;
    for (const expert of experts) {
      await expert.declare();
      await expert.score(() => [count++ % 11, count % 7, count % 9]);
    }
    equal(count, ALL * 3);
    const sides = [
      () => () => call(officer, 'OpenCall/GetRanking', { id: open.id }),
      () => () => call(officer, 'CallApplication/GetAll', { openCallId: open.id, maxResultCount: 20 }),
    ];
    const medians = await race(sides, 100, ([ranking, page]) =>
      deepEqual([ranking.items.length, page.totalCount], [ALL, ALL]),
    );
    printHead('Median at one connection', 'Ranking', 'A list page', 'Ratio', 'Target');
    printAgainst('1,000 applications with 3 scores each', medians, { within: 10 });
  });
