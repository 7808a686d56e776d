import { Box } from '@chakra-ui/react';
import { use, type ComponentType, type ReactNode } from 'react';
import type { Declaration } from '@/domain/records/declaration';
import { RecordViews } from '../feature';
import { readId, useRecordId } from '../use-record';
import { Approvable } from './approvable';

/** The page of an approvable record. Its facts are the view that its feature registered. */
export function ApprovablePage({ record }: { record: Declaration }): ReactNode {
  const id = useRecordId(record) ?? readId(record);
  const view = use(RecordViews).find((candidate) => candidate.record === record);
  if (!view) throw new Error(`No feature registered a view of ${record.name}`);
  return (
    <Box maxW="1120px" mx="auto">
      <Approvable key={id} view={view} id={id} level="h1" />
    </Box>
  );
}

export const pageOf =
  (record: Declaration): ComponentType =>
  () => <ApprovablePage record={record} />;
