import { createToaster, Portal, Spinner, Stack, Toast, Toaster } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { bus } from '@/api/bus';
import type { ApiError } from '@/api/errors';
import { query } from '@/api/queries';
import { longJobCalls } from '@/domain/long-jobs/long-job';
import { VALIDATION_HEADING, type LiveProgress } from '@/domain/wire/envelope';

const ERROR_MS = 5000;
const toaster = createToaster({ placement: 'top', max: 4, offsets: '12px' });

/** Apart from the others, since it stays for long, and at the top would cover a dialog's title. */
const progressToaster = createToaster({ placement: 'bottom', offsets: '12px' });

export const toastSuccess = (title: string): void => void toaster.create({ title, type: 'success', duration: 2500 });

/** The text is its id, so several calls that fail for one reason show one toast. */
export function toastError(title: string, description?: string, duration = ERROR_MS): void {
  toaster.create({
    id: encodeURIComponent(title + description),
    title,
    description,
    type: 'error',
    duration,
  });
}

function toastFailure({ message, wire }: ApiError): void {
  if (wire?.validationErrors?.length)
    toastError(VALIDATION_HEADING, wire.validationErrors.map((error) => error.message).join('\n'));
  else toastError(message);
}

const countOf = (items: number): string => items.toLocaleString('en');

/** A preview reports its progress too, but is no job. */
function GoesOn(): ReactNode {
  const jobs = useQuery({ ...query(longJobCalls.getAll, {}), enabled: false }).data?.items;
  return jobs?.some(({ state }) => state === 'Running') && '\n关闭页面也会做完，结果在顶栏的“后台任务”里';
}

/** A toast with the same id is replaced. */
const toastProgress = ({ key, step, done, total }: LiveProgress): void =>
  void progressToaster.create({
    id: key,
    type: 'loading',
    title: `正在${step} ${Math.floor((done * 100) / total)}%`,
    description: (
      <>
        共 {countOf(total)} 条，已完成 {countOf(done)} 条
        <GoesOn />
      </>
    ),
  });

const COLOURS: Record<string, string> = { error: 'red.700', success: 'green.700' };

export function Toasts(): ReactNode {
  useEffect(() => {
    bus.on('requestFailed', toastFailure);
    bus.on('progress', toastProgress);
    bus.on('answered', progressToaster.remove);
    return () => {
      bus.off('requestFailed', toastFailure);
      bus.off('progress', toastProgress);
      bus.off('answered', progressToaster.remove);
    };
  }, []);
  return (
    <Portal>
      <ToastsOf from={toaster} label="提示" />
      <ToastsOf from={progressToaster} label="进度" />
    </Portal>
  );
}

function ToastsOf({ from, label }: { from: typeof toaster; label: string }): ReactNode {
  return (
    <Toaster toaster={from} aria-label={label} insetInline={{ mdDown: 4 }}>
      {(toast) => (
        <Toast.Root width={{ md: 'sm' }} bg={COLOURS[toast.type ?? '']}>
          {toast.type === 'loading' ? <Spinner size="sm" mt={0.5} /> : <Toast.Indicator />}
          <Stack gap={1} flex={1} minW={0}>
            <Toast.Title>{toast.title}</Toast.Title>
            {toast.description && (
              <Toast.Description whiteSpace="pre-line" opacity={1}>
                {toast.description}
              </Toast.Description>
            )}
          </Stack>
          <Toast.CloseTrigger aria-label="关闭提示" />
        </Toast.Root>
      )}
    </Toaster>
  );
}
