import { Button } from '@chakra-ui/react';
import { Suspense, useEffect, useEffectEvent, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import type { AuditStatusReply } from '@/domain/approval/calls';
import type { Dto } from '@/domain/records/declaration';
import { logKinds } from '@/domain/terms/approval';
import { decisionDialogs } from '../approval/decisions';
import { commandsIn } from '../approval/status';
import { useCommand } from '../commands';
import { Dropdown, type DropdownItem } from '../dropdown';
import { pathTo, type RecordView } from '../feature';
import { ActionBar, LinkButton, QuietButton } from '../page';
import { useShortcuts } from '../shortcuts';
import { DeleteButton } from './delete-button';

type Asked = keyof typeof decisionDialogs;

// In the order of the buttons; the last ones are what a person most likely came for.
const BUTTONS: [Asked, 'main'?][] = [
  ['Void'],
  ['Reassign'],
  ['Withdraw'],
  ['HandOver'],
  ['Urge'],
  ['Reject'],
  ['Back'],
  ['Pass', 'main'],
  ['StartAudit', 'main'],
  ['Continue', 'main'],
];

const RARE: Asked[] = ['Transfer', 'AddSigner', 'CopyTo'];
/** Beside the three decisions a phone has room for nothing else. */
const DECISIONS: Asked[] = ['Reject', 'Back', 'Pass'];

const labelOf = (command: Asked): string => (command === 'Reassign' ? '改派' : logKinds[command]);

export interface ApprovalActionsProps {
  view: RecordView;
  dto: Dto;
  status: AuditStatusReply;
  /** Given by the inbox, where the keyboard decides too and the next item follows. */
  onDecided?: () => void;
}

/** The events that the machine accepts from this person, as buttons. */
export function ApprovalActions({ view, dto, status, onDecided }: ApprovalActionsProps): ReactNode {
  const { record, paths, isSubmittable } = view;
  const isOver = isSubmittable?.(dto) === false;
  const commands = commandsIn(status).filter(
    (command) => !isOver || (command !== 'StartAudit' && command !== 'Update'),
  );
  const navigate = useNavigate();
  const { state, search } = useLocation() as { state: { submit?: boolean } | null; search: string };
  const { asked: open, ask: askFor, close, around } = useCommand<{ type: Asked; status: AuditStatusReply }>();
  const ask = (type: Asked) => (): void => (commands.includes(type) ? askFor({ type, status }) : undefined);
  // The form's 提交审批 saves, and then comes here to show the route.
  const submit = useEffectEvent(() => ask(commands.includes('Continue') ? 'Continue' : 'StartAudit')());
  useEffect(() => {
    if (!state?.submit) return;
    submit();
    void navigate({ search }, { replace: true });
  }, [state, search, navigate]);
  useShortcuts(onDecided ? { a: ask('Pass'), b: ask('Back'), r: ask('Reject') } : {});
  const isDeciding = commands.includes('Pass');
  const possible = BUTTONS.filter(([command]) => commands.includes(command));
  const buttons = possible.filter(([command]) => !isDeciding || DECISIONS.includes(command));
  const inMenu = [
    ...RARE.filter((command) => commands.includes(command)),
    ...possible.filter((entry) => !buttons.includes(entry)).map(([command]) => command),
  ];
  const editLabel =
    !record.readOnly && (commands.includes('Update') ? '编辑' : commands.includes('Amend') && logKinds.Amend);
  const editPath = pathTo(paths.edit, dto.id);
  const more = inMenu.map((command): DropdownItem => [labelOf(command), ask(command)]);
  if (editLabel && isDeciding) more.push([editLabel, () => navigate(editPath)]);
  const leave = (): void => void (onDecided ? onDecided() : navigate(paths.list, { replace: true }));
  // A draft that has been handed over is its heir's alone.
  const onDone = open?.type === 'HandOver' && open.status.auditPhase === 'Draft' ? leave : onDecided;
  const Dialog = open && decisionDialogs[open.type];

  return (
    <>
      <ActionBar>
        {commands.includes('Delete') && <DeleteButton record={record} dto={dto} me="auto" onDeleted={leave} />}
        <Dropdown opensUp px={2.5} items={more}>
          更多
        </Dropdown>
        {editLabel && !isDeciding && (
          <LinkButton quiet to={editPath}>
            {editLabel}
          </LinkButton>
        )}
        {buttons.map(([command, main]) => {
          const Look = main ? Button : QuietButton;
          return (
            <Look key={command} minW={main ? 24 : undefined} onClick={ask(command)}>
              {labelOf(command)}
            </Look>
          );
        })}
      </ActionBar>
      <Suspense>
        {Dialog && around(<Dialog record={record} dto={dto} status={open.status} onClose={close} onDone={onDone} />)}
      </Suspense>
    </>
  );
}
