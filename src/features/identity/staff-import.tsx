import { Button, Spacer, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { systemPages } from '@/domain/catalog/menu';
import { MOST_STAFF, staffSheet } from '@/domain/identity/staff-sheet';
import { IMPORTED_PATH, user } from '@/domain/identity/user';
import { callsOf } from '@/domain/records/calls';
import { ImportWizard } from '@/ui/import/import-wizard';
import { importResultPage } from '@/ui/import/result-page';
import { ActionBar, QuietButton } from '@/ui/page';
import { useMay } from '@/ui/viewer';
import { useMayInvite } from './invitations';
import { InviteDialog } from './invite';

export function ImportStaff(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const may = useMay(user);
  if (!may('Import') || !may('Create')) return null;
  return (
    <>
      <QuietButton onClick={() => setOpen(true)}>
        <Upload />
        导入
      </QuietButton>
      {isOpen && <ImportWizard record={staffSheet} resultPath={IMPORTED_PATH} onClose={() => setOpen(false)} />}
    </>
  );
}

function InviteImported(): ReactNode {
  const { reportName } = useParams();
  const [isOpen, setOpen] = useState(false);
  const filters = { reportName, passwordState: 'Uninvited', isActive: true, maxResultCount: MOST_STAFF } as const;
  const waiting = useQuery(query(callsOf(user).getAll, filters)).data?.items ?? [];
  const names = Object.fromEntries(waiting.map(({ id, fullName }) => [id, fullName]));
  return (
    <>
      {waiting.length > 0 && (
        <ActionBar>
          <Text>{waiting.length} 人还没有密码，也没有邀请</Text>
          <Spacer />
          <Button onClick={() => setOpen(true)}>邀请他们</Button>
        </ActionBar>
      )}
      {isOpen && <InviteDialog names={names} onClose={() => setOpen(false)} />}
    </>
  );
}

const Result = importResultPage(staffSheet, systemPages.user.paths.list);

export function ImportedPage(): ReactNode {
  return (
    <>
      <Result />
      {useMayInvite() && <InviteImported />}
    </>
  );
}
