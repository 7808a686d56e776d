import { expect, test } from 'vitest';
import { withReadersClock, type Diagnosis } from '@/domain/upkeep/checkup';
import { judgeDisk, withSample } from '@/server/platform/doctor/disk';

const [DAY, GB] = [86_400_000, 2 ** 30];

/** The verdict on the last of some days, with a look at the disk every six hours. */
function after(days: number, freeOn: (day: number) => number) {
  let samples: Parameters<typeof withSample>[0] = [];
  for (let day = 0; day <= days; day += 0.25) samples = withSample(samples, (day + 1000) * DAY, freeOn(day) * GB);
  expect(samples.length).toBeLessThanOrEqual(29);
  return judgeDisk(samples, (days + 1000) * DAY, freeOn(days) * GB);
}

test.each([
  ['a new installation', 2, (day: number) => 100 - 10 * day, 'Good', '还剩 80.0 GB；运行一周后'],
  ['a steady disk', 400, () => 100, 'Good', '三年内够用'],
  ['a disk that was cleared', 20, (day: number) => 20 + day, 'Good', '三年内够用'],
  ['one large copy', 28, (day: number) => (day < 20 ? 100 : 10), 'Good', '三年内够用'],
  ['a slow loss', 50, (day: number) => 100 - day, 'Warning', '每天约减少 1.0 GB，约 50 天后用完'],
  ['a fast loss', 8, (day: number) => 100 - 10 * day, 'Bad', '约 2 天后用完'],
  ['little room', 0, () => 3, 'Warning', '还剩 3.0 GB'],
  ['next to none', 0, () => 0.5, 'Bad', '还剩 512 MB'],
])('the disk check judges %s', (_name, days, freeOn, level, text) => {
  expect(after(days, freeOn)).toMatchObject({ level, text: expect.stringContaining(text) });
});

test("the page holds the server's clock against the reader's", () => {
  const items: Diagnosis[] = [
    { name: 'Disk', level: 'Good', text: '' },
    { name: 'Clock', level: 'Good', text: '' },
  ];
  const time = '2026-05-01T00:00:00Z';
  expect(withReadersClock(items, time, Date.parse(time) + 60_000)).toEqual(items);
  expect(withReadersClock(items, time, Date.parse(time) + 8 * 3_600_000)).toMatchObject([
    { name: 'Clock', level: 'Warning', text: '服务器的时间比您这台设备慢 8 小时' },
    { name: 'Disk' },
  ]);
});
