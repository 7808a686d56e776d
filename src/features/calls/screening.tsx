import { Button, Text, Textarea } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { callApplication, screeningCalls, screeningVerbs, type Verdict } from '@/domain/calls/application';
import { openCall } from '@/domain/calls/open-call';
import { f } from '@/domain/records/fields';
import { applicationLife } from '@/machines/call/application';
import { Commands, type Offer } from '@/ui/commands';
import { Labelled } from '@/ui/controls/controls';
import { CommandDialog } from '@/ui/form/command-dialog';
import { BulkDialog } from '@/ui/list/bulk-dialog';
import { SelectionBar, type Selection } from '@/ui/list/selection';
import { Confirm, DialogButton } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { Reissuing } from './issuing';

const QUIET = { quiet: true };
const READ_BY_THEM = { required: true, maxLength: 1000, hint: '申请方会看到' } as const;
const NOTES = { Refuse: f.longText('原因', READ_BY_THEM), AskForPapers: f.longText('要补什么', READ_BY_THEM) };

export function ScreeningCommands(): ReactNode {
  const { dto } = useShown(callApplication);
  const { id, version, displayName } = dto;
  const mayRun = useMay(openCall)('RunCall');
  const checks = useQuery({ ...query(screeningCalls.getChecks, { id }), enabled: mayRun }).data;
  if (!mayRun || !checks) return null;

  async function send(verdict: Verdict, note?: string): Promise<void> {
    const { items } = await request(screeningCalls.screen, { ids: [id], versions: [version], verdict, note }, QUIET);
    await refreshService(callApplication.service);
    if (items[0]?.error) throw new Error(items[0].error);
  }
  const explained = (verdict: keyof typeof NOTES): Offer => ({
    dialog: (onClose) => (
      <CommandDialog
        title={`${screeningVerbs[verdict]}：${displayName}`}
        label="通知申请方"
        fields={{ note: NOTES[verdict] }}
        send={({ note }) => send(verdict, String(note))}
        onClose={onClose}
      />
    ),
  });
  const accepting = (onClose: () => void): ReactNode => (
    <Confirm title={`通过初审：${displayName}`} label="通过" size="sm" action={() => send('Accept')} onClose={onClose}>
      <Text>申请方会收到通知，这份申请会交给专家评审。</Text>
    </Confirm>
  );
  const reissuing = (onClose: () => void): ReactNode => (
    <Reissuing
      name={displayName ?? ''}
      note="用于申请方找不到自己的申请时。请只发给申请上写的联系人；原来的链接会失效。"
      send={() => request(screeningCalls.reissueLink, { id }, QUIET)}
      onClose={onClose}
    />
  );
  const offers = {
    Refuse: { ...explained('Refuse'), color: 'fg.error' },
    AskForPapers: explained('AskForPapers'),
    Accept: { main: true, dialog: accepting },
  };
  return (
    <>
      {checks.isGuest && (
        <DialogButton me="auto" dialog={reissuing}>
          重发链接
        </DialogButton>
      )}
      {checks.canScreen && <Commands life={applicationLife} of={dto} offers={offers} />}
    </>
  );
}

export function BulkScreening({ selection }: { selection: Selection }): ReactNode {
  const [verdict, setVerdict] = useState<Verdict>();
  const [note, setNote] = useState('');
  return (
    <>
      <SelectionBar selection={selection} unit="份">
        <QuietButton color="fg.error" onClick={() => setVerdict('Refuse')}>
          {screeningVerbs.Refuse}
        </QuietButton>
        <QuietButton onClick={() => setVerdict('AskForPapers')}>{screeningVerbs.AskForPapers}</QuietButton>
        <Button onClick={() => setVerdict('Accept')}>{screeningVerbs.Accept}</Button>
      </SelectionBar>
      {verdict && (
        <BulkDialog
          verb={screeningVerbs[verdict]}
          targets={selection.names}
          send={(ids) =>
            request(
              screeningCalls.screen,
              { ids, versions: selection.versionsOf(ids), verdict, note, isInBulk: true },
              QUIET,
            )
          }
          onDone={selection.remove}
          onClose={() => (setVerdict(undefined), setNote(''))}
        >
          {verdict === 'Accept' ? (
            <Text>每家申请方都会收到通知。信用代码重复、或属于已有伙伴的申请不会通过，请打开逐份核对。</Text>
          ) : (
            <Labelled label={NOTES[verdict].label} hint="每家申请方都会看到这段话" required>
              <Textarea value={note} maxLength={1000} onChange={({ target }) => setNote(target.value)} />
            </Labelled>
          )}
        </BulkDialog>
      )}
    </>
  );
}
