import { and, eq } from 'drizzle-orm';
import { serviceCalls } from '@/domain/people/service-record';
import { addDays, daysBetween } from '@/domain/values/dates';
import { residentIdCheck } from '@/domain/values/resident-id';
import type { InputOf } from '@/domain/wire/call';
import { inventoryOuts } from '@/server/office/tables';
import { beneficiaryType } from '@/server/people/beneficiaries';
import { importEnrolments } from '@/server/people/enrolment-import';
import { addExisting, assign, enrolmentType } from '@/server/people/enrolments';
import { serveMany, serviceRecordType } from '@/server/people/service-records';
import { openBatch } from '@/server/platform/approval/batches';
import { startAudit } from '@/server/platform/approval/commands';
import type { Context, RecordType } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { isOfferedBy } from '@/server/platform/records/dictionary-values';
import { listRecords } from '@/server/platform/records/list';
import { reveal } from '@/server/platform/records/read';
import { dataDictionaries } from '@/server/platform/schema/reference';
import type { Sheet } from '@/server/platform/sheets/cells';
import { projectOf } from '@/server/projects/projects';
import type { DemoUser } from './people';
import { payStipends } from './runs';
import { sheetOf, type Stage } from './stage';

// Every child here is made up. No region has the code 990101, so no real person has these ID numbers.

const SURNAMES = '杨吴龙石田罗潘韦彭向';
const GIVEN_NAMES = ['小禾', '小川', '朵朵', '远山', '春芽', '青松', '晓月', '向阳', '雨桐', '石磊'];
const SCHOOL = '示例乡中心小学（虚构）';
const REGION = '贵州省黔东南苗族侗族自治州雷山县';
const ASSIGNED = 30;
const STIPEND = 3500;

function roster(year: number): Sheet {
  const children = Array.from({ length: 100 }, (_, no) => {
    const surname = SURNAMES.charAt(no % 10);
    const given = Math.floor(no / 10);
    const born = addDays(`${year - 12}-01-10`, no * 17).replaceAll('-', '');
    const body = `990101${born}${String(no).padStart(2, '0')}${given % 2}`;
    const guardian = [`${surname}家长`, `1990002${String(no).padStart(4, '0')}`];
    return [
      `${surname}${GIVEN_NAMES[given]}`,
      body + residentIdCheck(body),
      no % 3 ? '苗族' : '汉族',
      `${6 - Math.floor(no / 22)}年级`,
      no % 4 ? '否' : '是',
      ...guardian,
      '示例农商银行',
      `6222000000001000${no + 101}`,
      '虚构的示例人物',
    ];
  });
  const header = ['姓名', '身份证号', '民族', '年级', '是否低保', '监护人', '监护人电话', '开户行', '银行账号', '备注'];
  return sheetOf('名单', [header, ...children]);
}

async function approveBatch(
  stage: Stage,
  who: DemoUser,
  type: RecordType,
  ids: string[],
  reviewer?: DemoUser,
): Promise<void> {
  await stage.as(who, async (context) => startAudit(context, await openBatch(context, type, { ids })));
  if (reviewer) await stage.decide(reviewer, { type, id: only(ids) }, 'Pass');
}

async function serviceTypeNamed({ tx }: Context, name: string): Promise<string> {
  const isWanted = and(isOfferedBy('ServiceType'), eq(dataDictionaries.displayName, name));
  return only(await tx.select().from(dataDictionaries).where(isWanted)).id;
}

/** A school's list of a hundred children joins the stipend project, and they are served. */
export async function playBeneficiaries(stage: Stage, projectId: string, partnerUnitId: number): Promise<void> {
  const today = stage.daysAgo(0);
  const { startDate } = await stage.as('officer', (context) => projectOf(context, projectId));
  const onDay = (day: number): string => stage.daysAgo(Math.max(daysBetween(startDate, today) - day, 0));

  const joinDate = onDay(12);
  const school = await stage.create('staff', beneficiaryType, {
    beneficiaryType: 'School',
    realName: SCHOOL,
    schoolType: 'Primary',
    regionName: REGION,
    contactName: '龙老师',
    contactPhone: '19900020200',
    studentCount: 420,
  });
  await stage.approve('staff', school, ['officer']);
  const fill = [`regionName:${REGION}`, `consentDate:${joinDate}`, `joinDate:${joinDate}`, `schoolId:${SCHOOL}`];
  await importEnrolments((work) => stage.as('staff', work), [roster(Number(joinDate.slice(0, 4)))], {
    projectId,
    fill,
  });
  const { items: children } = await stage.as('staff', (context) =>
    listRecords(context, enrolmentType, { projectId, sorting: 'id', maxResultCount: 100 }),
  );
  const schoolPlace = await stage.as('staff', (context) =>
    addExisting(context, { projectId, beneficiaryIds: [String(school.id)], joinDate }),
  );
  await approveBatch(stage, 'staff', enrolmentType, [...children.map(({ id }) => id), ...schoolPlace.ids], 'officer');
  const ids = children.flatMap(({ beneficiaryId }) => beneficiaryId ?? []);
  await stage.decide('officer', { type: beneficiaryType, id: only(ids) }, 'Pass');

  async function serve(
    who: DemoUser,
    day: number,
    typeName: string,
    input: Omit<InputOf<typeof serviceCalls.createMany>, 'projectId'>,
    reviewer?: DemoUser,
  ): Promise<void> {
    const serviceDate = onDay(day);
    const made = await stage.as(who, async (context) => {
      const serviceType = await serviceTypeNamed(context, typeName);
      return serveMany(context, serviceCalls.createMany.input.parse({ ...input, projectId, serviceDate, serviceType }));
    });
    await approveBatch(stage, who, serviceRecordType, made.ids, reviewer);
  }
  onDay(36);
  const serviceType = await stage.as('finance', (context) => serviceTypeNamed(context, '资金资助'));
  await payStipends(stage, { caption: '本学年助学金', projectId, money: STIPEND * 100, serviceType }, () => onDay(39));
  const [issue] = await stage.as('staff', async ({ tx }) =>
    tx
      .select()
      .from(inventoryOuts)
      .where(and(eq(inventoryOuts.projectId, projectId), inventoryOuts.isApproved)),
  );
  await serve(
    'staff',
    37,
    '物资发放',
    {
      inventoryOutId: issue?.id,
      beneficiaryIds: [String(school.id)],
      content: '向全校学生发放书包。',
      quantity: 600,
      unit: '个',
      personCount: 600,
    },
    'officer',
  );

  await stage.as('officer', async (context) => {
    for (const { id } of children.slice(0, ASSIGNED)) await assign(context, id, partnerUnitId);
  });
  await serve(
    'partner',
    65,
    '探访慰问',
    { beneficiaryIds: ids.slice(0, 12), content: '入户探访，了解学习和生活情况。' },
    'officer',
  );
  await stage.as('finance', (context) => reveal(context, beneficiaryType, only(ids), 'idCardNo'));
}
