import { Image, Link, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request, urlOf } from '@/api/client';
import { query } from '@/api/queries';
import { volunteer, type Volunteer } from '@/domain/people/volunteer';
import { volunteerCalls } from '@/domain/people/volunteer-calls';
import { CopyField } from '@/ui/controls/copy-field';
import { Confirm, Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { useMay, useViewer } from '@/ui/viewer';

interface LinkDialogProps {
  title: string;
  /** Left out, the viewer may only look. */
  replace?: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

function LinkDialog({ title, replace, onClose, children }: LinkDialogProps): ReactNode {
  const [isReplacing, setReplacing] = useState(false);
  if (isReplacing && replace)
    return (
      <Confirm
        title={`更换${title}`}
        label="更换"
        size="sm"
        danger
        action={replace}
        onClose={() => setReplacing(false)}
      >
        <Text>已经发出去的会立即失效，需要重新发一份新的。</Text>
      </Confirm>
    );
  const footer = replace && <QuietButton onClick={() => setReplacing(true)}>停用并更换</QuietButton>;
  return (
    <Modal title={title} size="sm" footer={footer} onClose={onClose}>
      {children}
    </Modal>
  );
}

export function ShareDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { organizationUnit } = useViewer();
  const unit = { id: organizationUnit.id };
  const link = useQuery(query(volunteerCalls.getShareLink, unit));
  const replace = (): Promise<unknown> =>
    request(volunteerCalls.replaceShareLink, unit, { quiet: true }).then(() => link.refetch());
  // The browser keeps an image for as long as its address stays the same.
  const image = `${urlOf(volunteerCalls.getShareCodeImage, unit)}&at=${link.dataUpdatedAt}`;
  return (
    <LinkDialog title="志愿者报名二维码" replace={useMay(volunteer)('Audit') ? replace : undefined} onClose={onClose}>
      <Loaded query={link}>
        {(text) => (
          <>
            <Stack align="center">
              <Image src={image} alt={`${organizationUnit.displayName}的志愿者报名二维码`} boxSize={56} />
              <Link href={image} download variant="underline">
                下载图片
              </Link>
            </Stack>
            <CopyField label="报名链接" text={text} hint="用手机扫码就能填写，不需要账号。报名后出现在“待审核”里。" />
          </>
        )}
      </Loaded>
    </LinkDialog>
  );
}

export function PassDialog({ person: { id, name }, onClose }: { person: Volunteer; onClose: () => void }): ReactNode {
  const link = useQuery(query(volunteerCalls.getPassLink, { id }));
  const replace = (): Promise<unknown> =>
    request(volunteerCalls.replacePassLink, { id }, { quiet: true }).then(() => link.refetch());
  return (
    <LinkDialog title={`${name}的个人链接`} replace={replace} onClose={onClose}>
      <Loaded query={link}>
        {(text) => (
          <CopyField label="个人链接" text={text} hint="只发给本人。不需要账号，就能报名活动、取得服务证明。" />
        )}
      </Loaded>
    </LinkDialog>
  );
}
