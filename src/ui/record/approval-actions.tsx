import { Button } from '@chakra-ui/react';
import { useEffect, useState, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import type { AuditStatusReply } from '@/domain/approval/calls';
import { logKinds } from '@/domain/approval/enums';
import type { Dto } from '@/domain/records/declaration';
import { pathTo, type RecordView } from '../feature';
import { ActionBar, LinkButton, QuietButton } from '../page';
import { useShortcuts } from '../shortcuts';
import { decisionDialogs } from './decisions';
import { DeleteButton } from './delete-button';
import { commandsIn } from './status';

type Asked = keyof typeof decisionDialogs;

// In the order of the buttons; the last ones are what a person most likely came for.
const BUTTONS: [Asked, 'main'?][] = [
  ['Void'],
  ['Reassign'],
  ['Withdraw'],
  ['Reject'],
  ['Back'],
  ['Pass', 'main'],
  ['StartAudit', 'main'],
  ['Continue', 'main'],
];

export interface ApprovalActionsProps {
  view: RecordView;
  dto: Dto;
  status: AuditStatusReply;
  /** Given by the inbox, where the keyboard decides too and the next item follows. */
  onDecided?: () => void;
}

/** The events that the machine accepts from this person, as buttons. */
export function ApprovalActions({ view: { record, paths }, dto, status, onDecided }: ApprovalActionsProps): ReactNode {
  const commands = commandsIn(status);
  const navigate = useNavigate();
  const { state, search } = useLocation() as { state: { submit?: boolean } | null; search: string };
  // The form's 提交审批 saves, and then comes here to show the route.
  const [open, setOpen] = useState<{ command: Asked; status: AuditStatusReply } | undefined>(() => {
    const command = state?.submit && (['StartAudit', 'Continue'] as const).find((name) => commands.includes(name));
    return command ? { command, status } : undefined;
  });
  useEffect(() => void (state?.submit && navigate({ search }, { replace: true })), [state, search, navigate]);
  const ask = (command: Asked) => (): void => setOpen(commands.includes(command) ? { command, status } : undefined);
  useShortcuts(onDecided ? { a: ask('Pass'), b: ask('Back'), r: ask('Reject') } : {});
  const Dialog = open && decisionDialogs[open.command];

  return (
    <>
      <ActionBar>
        {commands.includes('Delete') && (
          <DeleteButton
            record={record}
            dto={dto}
            me="auto"
            onDeleted={() => (onDecided ? onDecided() : navigate(paths.list, { replace: true }))}
          />
        )}
        {(commands.includes('Update') || commands.includes('Amend')) && (
          <LinkButton quiet to={pathTo(paths.edit, dto.id)}>
            {commands.includes('Update') ? '编辑' : logKinds.Amend}
          </LinkButton>
        )}
        {BUTTONS.filter(([command]) => commands.includes(command)).map(([command, main]) => {
          const Look = main ? Button : QuietButton;
          return (
            <Look key={command} minW={main ? 24 : undefined} onClick={ask(command)}>
              {command === 'Reassign' ? '改派' : logKinds[command]}
            </Look>
          );
        })}
      </ActionBar>
      {Dialog && (
        <Dialog record={record} dto={dto} status={open.status} onClose={() => setOpen(undefined)} onDone={onDecided} />
      )}
    </>
  );
}
