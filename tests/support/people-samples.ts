import { child, enrolled, idNumber, serviceTypeOf } from './children';
import { projectSamples } from './project-samples';

let serial = 0;
export const mobile = () => `1990001${String(++serial).padStart(4, '0')}`;

export const course = (more = {}) => ({
  title: '儿童保护',
  startTime: '2099-05-01 09:00',
  endTime: '2099-05-01 17:00',
  place: '会议室',
  ...more,
});

export const peopleParticulars = {
  volunteer: () => ({ phoneNumber: mobile(), birthDate: '1990-01-01' }),
  trainRecord: () => ({ phone: mobile() }),
  beneficiary: (no: number) => ({
    realName: `样例${no}`,
    beneficiaryType: 'Beneficiary',
    idType: 'IdCard',
    idCardNo: idNumber(no + 50_000, '19900101'),
    sex: no % 2 ? 'Male' : 'Female',
    birthDate: '1990-01-01',
    consentBy: '本人',
    consentDate: '2020-04-02',
  }),
  enrolment: () => ({ joinDate: '2020-04-02', exitDate: null }),
  serviceRecord: () => ({ serviceDate: '2020-05-01', personCount: 1 }),
};

const projects = new WeakMap<object, Promise<string>>();

/** The partner's own project, so that it may enrol and serve there too. */
function projectFor(foundation: any, reviewer: any) {
  if (!projects.has(foundation))
    projects.set(
      foundation,
      projectSamples.monitoring!(foundation, reviewer).then(({ projectId }: any) => projectId),
    );
  return projects.get(foundation)!;
}

/** A foundation may name the `author` of the sample, who must be able to reach the person. */
const authorIn = (foundation: any): Client => foundation.author ?? foundation.admin;
const someone = (foundation: any) => child({ realName: `${foundation.mark ?? ''}受助人${++serial}号` });

export const peopleSamples = {
  trainRecord: async ({ admin }: any) => ({ trainId: (await admin.call('Train/Create', course())).id }),
  enrolment: async (foundation: any, reviewer: any) => ({
    projectId: await projectFor(foundation, reviewer),
    beneficiaryId: (await authorIn(foundation).call('Beneficiary/Create', someone(foundation))).id,
  }),
  async serviceRecord(foundation: any, reviewer: any) {
    const projectId = await projectFor(foundation, reviewer);
    const { id } = await enrolled(authorIn(foundation), reviewer, projectId, someone(foundation));
    return { projectId, beneficiaryId: id, serviceType: await serviceTypeOf(foundation.admin) };
  },
};
