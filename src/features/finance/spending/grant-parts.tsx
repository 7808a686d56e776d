import type { ReactNode } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router-dom';
import { projectTypes } from '@/domain/projects/enums';
import { project, workspacePath } from '@/domain/projects/project';
import type { Declaration } from '@/domain/records/declaration';
import { Select } from '@/ui/controls/controls';
import { TextLink } from '@/ui/page';
import { Fact } from '@/ui/record/facts';
import { useShown } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';

/** The fields that the link to a new record sets. */
export const useLinked = (): Record<string, string> => Object.fromEntries(useSearchParams()[0]);

export const useIsStaff = (): boolean => useViewer().organizationUnit.organizationType === 'Foundation';

/** A list's address ends in the kind of project that it keeps to. A partner sees all of its own at once. */
export function useKind(base: string, blank?: string): { fixedFilters?: Record<string, string>; actions: ReactNode } {
  const kind = /(internal|external)\/?$/i.exec(useLocation().pathname)?.[1]?.toLowerCase() ?? '';
  const navigate = useNavigate();
  if (!useIsStaff()) return { actions: null };
  return {
    fixedFilters: kind ? { isInternal: String(kind === 'internal') } : undefined,
    actions: (
      <Select
        aria-label="项目类别"
        width="32"
        bg="bg.panel"
        blank={blank}
        choices={{ external: projectTypes.External, internal: projectTypes.Internal }}
        value={kind}
        onChange={(chosen) => void navigate(chosen ? `${base}/${chosen}` : base)}
      />
    ),
  };
}

export function ProjectFact({ of: record }: { of: Declaration }): ReactNode {
  const { projectId, isInternal, titles } = useShown(record).dto;
  const to = workspacePath({ id: String(projectId), projectType: isInternal ? 'Internal' : 'External' });
  return (
    <Fact label="项目">
      {useMay(project)('List') ? <TextLink to={to}>{titles.projectId}</TextLink> : titles.projectId}
    </Fact>
  );
}
