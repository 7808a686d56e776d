import { Input, Stack } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { AuditStatusReply, LogEntry } from '@/domain/approval/calls';
import { logKinds } from '@/domain/terms/approval';
import { chinaTime } from '@/domain/values/dates';
import { foldWidth } from '@/domain/values/reading';
import { Labelled } from '@/ui/controls/controls';
import { Panel } from '@/ui/page';
import { Notice } from '@/ui/states';

const SHORTEST = 16;

function Verdict({ typed, log, problem }: { typed: string; log: LogEntry[]; problem: string | null }): ReactNode {
  const index = log.findIndex(({ hash }) => hash.startsWith(typed));
  const entry = log[index];
  if (problem) return <Notice status="error">核验未通过：{problem}。</Notice>;
  if (!entry)
    return (
      <Notice status="error">
        这条记录从未有过这个封印。请检查输入；如果无误，说明系统中的记录在打印之后被改写过。
      </Notice>
    );
  const later = log.slice(index + 1).map(({ kind }) => logKinds[kind]);
  return (
    <Notice status={later.length > 0 ? 'info' : 'success'}>
      一致：这是 {chinaTime(entry.time)} “{logKinds[entry.kind]}”之后的封印。
      {later.length > 0 && `此后还有：${later.join('、')}。`}
    </Notice>
  );
}

/** A seal on paper is the one copy that the owner of the database cannot rewrite. Any row's hash was once the seal. */
export function SealCheck({ log, status }: { log: LogEntry[]; status: AuditStatusReply }): ReactNode {
  const [text, setText] = useState('');
  const typed = foldWidth(text).replace(/\s/g, '').toLowerCase();
  return (
    <Panel title="核对审批单">
      <Stack gap={3}>
        <Labelled label="审批单上的封印" hint={`输入前 ${SHORTEST} 位即可`}>
          <Input fontFamily="mono" autoComplete="off" value={text} onChange={({ target }) => setText(target.value)} />
        </Labelled>
        {typed.length >= SHORTEST && <Verdict typed={typed} log={log} problem={status.seal?.problem ?? null} />}
      </Stack>
    </Panel>
  );
}
