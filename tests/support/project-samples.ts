import { approved, FILINGS, newProject, PROPOSAL, proposalOf, type Cast, type Kind } from './projects';

// Each sample gets a project of its own, since most are one to a project. A foundation may name its `partnerId` and a `mark`.

const casts = new WeakMap<object, Promise<Cast>>();
let serial = 0;

export function castOf(foundation: any, reviewer: any) {
  const make = async () => ({
    author: foundation.admin,
    reviewers: [reviewer, reviewer],
    organizationUnitId: foundation.partnerId ?? (await foundation.addPartnerUnit('执行机构')),
    mark: foundation.mark ?? '',
    projectSeriesId: (await foundation.admin.call('ProjectSeries/Create', { title: '系列' })).id,
  });
  if (!casts.has(foundation)) casts.set(foundation, make());
  return casts.get(foundation)!;
}

const PAST = { startDate: '2020-04-01', endDate: '2020-05-31', year: 2020 };
const projectFor = (cast: Cast, kind: Kind) =>
  newProject(cast, kind, {
    ...PAST,
    displayName: `${(cast as any).mark}项目${++serial}号`,
    ...(kind === 'External' && { phases: [{ stage: 'ProgressReport', dueDate: '2020-05-01' }] }),
  });

const named = ({ organizationUnitId, projectSeriesId }: Cast) => ({
  organizationUnitId,
  projectSeriesId,
  year: 2000 + (++serial % 100),
});

const onProject =
  (kind: Kind, more: () => object = () => ({})) =>
  async (cast: Cast) => ({ projectId: await projectFor(cast, kind), ...more() });
const monthly = (kind: Kind, filing: 'plan' | 'recap') =>
  onProject(kind, () => ({ ...FILINGS[filing](kind)[1], date: '2020-05' }));

function proposal(kind: Kind) {
  return async (cast: Cast) => {
    const { budgetItems } = proposalOf(cast);
    const { organizationUnitId, ...own } = named(cast);
    return { ...own, budgetItems, ...(kind === 'External' && { organizationUnitId }) };
  };
}

const SAMPLES: Record<string, (cast: Cast, filer?: Cast['author']) => Promise<object>> = {
  projectInvite: async (cast) => named(cast),
  intention: async (cast) => ({ ...named(cast), contactMobilePhone: '13800000000' }),
  dueDiligence: async ({ organizationUnitId }) => ({ organizationUnitId }),
  diligenceNotice: async ({ organizationUnitId }) => ({ organizationUnitId, hostId: String(organizationUnitId) }),
  externalProposal: proposal('External'),
  internalProposal: proposal('Internal'),
  externalPlan: monthly('External', 'plan'),
  externalRecap: monthly('External', 'recap'),
  internalPlan: monthly('Internal', 'plan'),
  internalRecap: monthly('Internal', 'recap'),
  progressReport: onProject('External'),
  summaryReport: onProject('External'),
  monitoring: onProject('External'),
  internalSummary: onProject('Internal', () => ({ year: 2000 + (serial % 100) })),
  projectAgreement: onProject('External', () => ({ totalMoney: 600_000 })),
  projectResult: onProject('Internal'),
  yearEndSummary: async () => ({ year: 1900 + (++serial % 300) }),
  async projectChange(cast, filer = cast.author) {
    const sourceProjectId = await projectFor(cast, 'External');
    const copy = await filer.call(`${PROPOSAL.External}/CopyCreate`, {
      projectId: sourceProjectId,
      goal: '新目标',
    });
    return { sourceProjectId, targetExternalProjectId: copy.id };
  },
  async closeReport(cast) {
    const projectId = await projectFor(cast, 'External');
    await approved(cast, FILINGS.summary()[0], { ...FILINGS.summary()[1], projectId });
    return { projectId, closeDate: '2020-06-01', score: 90 };
  },
};

export const projectSamples = Object.fromEntries(
  Object.entries(SAMPLES).map(([name, sample]) => [
    name,
    async (foundation: any, reviewer: any) => sample(await castOf(foundation, reviewer), foundation.author),
  ]),
);
