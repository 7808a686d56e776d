import { CLOCK_TOLERANCE_MS, describeGap, SET_THE_CLOCK, type Verdict } from '@/domain/upkeep/checkup';
import { chinaTime } from '@/domain/values/dates';
import type { Runtime } from '../context';
import type { MachineRecord } from './machine-record';

/** The step back may have been the correction, so it is not held against the clock for ever. */
const SET_BACK_SHOWN_MS = 3 * 86_400_000;

export function setBackBy({ seenAt = 0, setBack }: MachineRecord, now: number): MachineRecord['setBack'] {
  if (seenAt - now > CLOCK_TOLERANCE_MS) return { from: seenAt, to: now };
  return setBack && now < setBack.from && now - setBack.to < SET_BACK_SHOWN_MS ? setBack : undefined;
}

/** How far the database's clock lies outside the time that it took to ask. */
async function databaseGap({ database }: Runtime): Promise<number> {
  const asked = Date.now();
  const text = 'select extract(epoch from clock_timestamp()) * 1000 as time';
  const time = Number((await database.readAsSystem<{ time: string }>({ text }))[0]?.time);
  return Math.max(0, asked - time, time - Date.now());
}

/** No time server is asked, since an office may be offline. */
export async function checkClock(runtime: Runtime, record: MachineRecord): Promise<Verdict> {
  const now = runtime.now();
  const reading = `现在是北京时间 ${chinaTime(now).slice(0, 16)}`;
  const setBack = setBackBy(record, now.getTime());
  if (setBack)
    return {
      level: 'Bad',
      text: `服务器的时间倒退了 ${describeGap(setBack.from - setBack.to)}，它认为${reading}`,
      advice: `${SET_THE_CLOCK}。如果现在的时间是对的，这条提示最迟三天后消失`,
    };
  const gap = await databaseGap(runtime);
  if (gap > CLOCK_TOLERANCE_MS)
    return { level: 'Bad', text: `服务器和数据库的时间相差 ${describeGap(gap)}`, advice: SET_THE_CLOCK };
  return { level: 'Good', text: `${reading}，没有发现倒退` };
}
