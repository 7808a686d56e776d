import { newFoundation, PLATFORM } from './foundation';
import { FILINGS, type Kind } from './projects';
import { clock } from './server';

export const CHANGE = 'ExternalProjectChangeApply';

export const on = (date: string) => void (clock.time = new Date(`${date}T23:30:00+08:00`));

export const input = (name: keyof typeof FILINGS, projectId: string, more = {}, kind: Kind = 'External') => {
  const [service, values] = FILINGS[name](kind);
  return [service, { ...values, projectId, ...more }] as const;
};

/** A foundation with its staff, two partners and a series. */
export async function projectCast(options?: Parameters<typeof newFoundation>[0]) {
  const foundation = await newFoundation(options);
  const [unitId, otherUnitId] = [await foundation.addPartnerUnit('甲社工'), await foundation.addPartnerUnit('乙社工')];
  const hire = async (name: string, role: string, unit?: number) =>
    (await foundation.hire(name, [role], unit ? { organizationUnitIds: [unit] } : {})).with(PLATFORM);
  const [officer, secretary, staff] = [
    await hire('officer', '项目官员'),
    await hire('secretary', '秘书长'),
    await hire('staff', '员工'),
  ];
  const [partner, rival] = [await hire('partner', '伙伴', unitId), await hire('rival', '伙伴', otherUnitId)];
  const projectSeriesId = (await officer.call('ProjectSeries/Create', { title: '教育' })).id;

  const cast = { author: partner, reviewers: [officer, secretary], projectSeriesId };
  const byStaff = { ...cast, author: staff };
  const byOfficer = { author: officer, reviewers: [secretary, secretary] };

  const workspace = (projectId: string, who = officer) => who.call('Project/GetWorkspace', { projectId });
  const dutyOf = async (projectId: string, title: string) =>
    (await workspace(projectId)).duties.find((duty: any) => duty.title === title);
  return {
    foundation,
    unitId,
    otherUnitId,
    officer,
    secretary,
    staff,
    partner,
    rival,
    projectSeriesId,
    cast,
    byStaff,
    byOfficer,
    workspace,
    dutyOf,
  };
}
