import * as xlsx from '@e965/xlsx';
import { residentIdCheck } from '@/domain/values/resident-id';

let serial = 0;

/** Well formed, under a region code that does not exist. An odd `no` is a boy. None ends in 000. */
export function idNumber(no = ++serial, born = '20150312') {
  const body = `99${String(Math.floor(no / 100)).padStart(4, '0')}${born}${String(no % 100).padStart(2, '0')}${no % 2 ? 1 : 2}`;
  return body + residentIdCheck(body);
}

export const withWrongCheck = (number: string) => number.slice(0, 17) + (number.endsWith('1') ? '2' : '1');

export const child = (more = {}) => ({
  realName: `杨小禾${++serial}`,
  idCardNo: idNumber(),
  regionName: '贵州省雷山县',
  guardianName: '杨大山',
  guardianPhone: '19900030001',
  consentBy: '杨大山',
  consentDate: '2020-04-02',
  ...more,
});

export const ROSTER_HEADER = ['序号', '学生姓名', '身份证号码', '民族', '家长姓名', '联系电话'];
export const ROSTER_FILL = ['regionName:贵州省雷山县', 'consentDate:2020-04-02'];

/** Rows under `ROSTER_HEADER`. */
export const rosterRows = (howMany: number, name = '学生'): (string | number)[][] =>
  Array.from({ length: howMany }, (_, index) => [
    index + 1,
    `${name}${index + 1}`,
    idNumber(),
    '苗族',
    `家长${index + 1}`,
    '19900030002',
  ]);

export function workbook(rows: unknown[][], bookType: xlsx.BookType = 'xlsx'): Buffer {
  return xlsx.write(xlsx.utils.book_new(xlsx.utils.aoa_to_sheet(rows), '名单'), { type: 'buffer', bookType });
}

/** Passes whatever of the record waits for the reviewer, a whole batch if it is in one. */
export async function pass(reviewer: Client, service: string, id: string) {
  const { taskId } = await reviewer.call(`${service}/GetStatus`, { audit: id });
  await reviewer.call(`${service}/Audit`, { id, taskId, action: 'Pass' });
}

export const MAPPING = 'ProjectBeneficiaryMapping';
export const SERVICE = 'BeneficiaryServiceRecord';

/** A new person, enrolled, with both records approved. */
export async function enrolled(
  author: Client,
  reviewer: Client,
  projectId: string,
  person: object = child(),
  joinDate = '2020-04-02',
) {
  const { id, code } = await author.call('Beneficiary/Create', person);
  const { id: mappingId } = await author.call(`${MAPPING}/Create`, {
    projectId,
    beneficiaryId: id,
    joinDate,
  });
  await author.call(`${MAPPING}/StartAudit`, { id: mappingId });
  await pass(reviewer, 'Beneficiary', id);
  await pass(reviewer, MAPPING, mappingId);
  return { id, code, mappingId };
}

export const serviceTypeOf = async (who: Client): Promise<string> =>
  (await who.call('DataDictionary/GetDataDictionaryListByKey', { key: 'ServiceType' })).items[0].id;
