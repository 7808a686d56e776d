import type { ReactNode } from 'react';
import type { ProjectType } from '@/domain/projects/enums';
import { proposals } from '@/domain/projects/proposal';
import { AttachmentList } from '@/ui/controls/attachments';
import { Panel } from '@/ui/page';
import { useRecord } from '@/ui/use-record';

/** The files of a change's new version, which has no approval page of its own to show them. */
export function VersionFiles({ type, id, title }: { type: ProjectType; id: string; title: string }): ReactNode {
  const files = useRecord(proposals[type].record, id).data?.attachments ?? [];
  return (
    files.length > 0 && (
      <Panel title={title}>
        <AttachmentList files={files} />
      </Panel>
    )
  );
}
