import { Button, CloseButton, Dialog, Portal, Stack, type DialogRootProps } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { QuietButton } from './page';
import { RefusalNotice } from './states';

interface ModalProps {
  title: string;
  /** Without it, only the footer's buttons lead on. */
  onClose?: () => void;
  /** Makes it a form, so that Enter does what the main button does. */
  onSubmit?: () => void;
  footer?: ReactNode;
  size?: DialogRootProps['size'];
  children: ReactNode;
}

/** Open for as long as it is drawn. A stray click outside does not close it, and nor does Esc once it holds typing. */
export function Modal({ title, onClose, onSubmit, footer, size = 'md', children }: ModalProps): ReactNode {
  const [holdsTyping, setHoldsTyping] = useState(false);
  return (
    <Dialog.Root
      open
      onOpenChange={onClose}
      size={size}
      closeOnInteractOutside={!footer}
      onEscapeKeyDown={(event) => footer && holdsTyping && event.preventDefault()}
    >
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner px={3}>
          <Dialog.Content minW={0} my={{ base: 6, md: 16 }}>
            <form
              noValidate
              onInput={({ target }) =>
                (target as Element).matches('textarea, input:not([type=checkbox], [type=radio], [type=file])') &&
                setHoldsTyping(true)
              }
              onSubmit={(event) => {
                event.preventDefault();
                // React would carry the event through the portal to a form around the dialog.
                event.stopPropagation();
                onSubmit?.();
              }}
            >
              <Dialog.Header pe={12}>
                <Dialog.Title overflowWrap="anywhere">{title}</Dialog.Title>
              </Dialog.Header>
              <Dialog.Body>
                <Stack gap={4}>{children}</Stack>
              </Dialog.Body>
              {footer && <Dialog.Footer flexWrap="wrap">{footer}</Dialog.Footer>}
            </form>
            {onClose && (
              <Dialog.CloseTrigger asChild>
                <CloseButton size="sm" colorPalette="gray" aria-label="关闭窗口" />
              </Dialog.CloseTrigger>
            )}
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}

interface ConfirmProps extends Pick<ModalProps, 'title' | 'size' | 'children'> {
  onClose: () => void;
  label: string;
  cancelLabel?: string;
  danger?: boolean;
  disabled?: boolean;
  /** Checks the dialog's own inputs first. */
  isReady?: () => boolean;
  /** The action closes the dialog itself. */
  staysOpen?: boolean;
  /** If it throws, the dialog stays open with its input and shows why. */
  action: () => Promise<unknown> | void;
}

export function Confirm({
  label,
  cancelLabel = '取消',
  danger,
  disabled,
  isReady,
  staysOpen,
  action,
  children,
  ...modal
}: ConfirmProps): ReactNode {
  const { mutate, isPending, error } = useMutation({
    mutationFn: async () => action(),
    onSuccess: staysOpen ? undefined : modal.onClose,
  });
  const footer = (
    <>
      <QuietButton onClick={modal.onClose}>{cancelLabel}</QuietButton>
      <Button type="submit" loading={isPending} disabled={disabled} colorPalette={danger ? 'red' : undefined}>
        {label}
      </Button>
    </>
  );
  return (
    <Modal {...modal} footer={footer} onSubmit={() => !isPending && !disabled && isReady?.() !== false && mutate()}>
      {children}
      <RefusalNotice error={error} />
    </Modal>
  );
}
