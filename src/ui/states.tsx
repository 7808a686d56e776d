import { Alert, Box, Center, Icon, Skeleton, Stack, Text } from '@chakra-ui/react';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, Inbox, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '@/api/errors';
import { QuietButton, TextLink } from './page';

interface EmptyProps {
  title: string;
  hint?: string;
  icon?: LucideIcon;
  /** The next step. */
  children?: ReactNode;
}

export function Empty({ title, hint, icon = Inbox, children }: EmptyProps): ReactNode {
  return (
    <Stack align="center" textAlign="center" gap={1} px={4} py={12}>
      <Center boxSize={12} rounded="full" bg="bg.muted" color="fg.muted" mb={2}>
        <Icon as={icon} boxSize={6} />
      </Center>
      <Text fontWeight="medium">{title}</Text>
      {hint && (
        <Text color="fg.muted" maxW="md">
          {hint}
        </Text>
      )}
      {children && (
        <Stack direction="row" mt={3}>
          {children}
        </Stack>
      )}
    </Stack>
  );
}

const isFinal = (error: Error): boolean => error instanceof ApiError && [400, 403, 404].includes(error.status);

export function Failed({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  if (isFinal(error)) return <Empty icon={CircleAlert} title={error.message} />;
  return (
    <Empty icon={CircleAlert} title="加载失败" hint={error.message}>
      <QuietButton onClick={() => void retry()}>重试</QuietButton>
    </Empty>
  );
}

export function Loading(): ReactNode {
  return (
    <Stack gap={4} p={5} role="status" aria-label="正在加载">
      {['40%', '90%', '70%'].map((width) => (
        <Skeleton key={width} height={4} width={width} />
      ))}
    </Stack>
  );
}

/** A refresh that fails for a passing reason leaves what is shown, and so what is being typed, in place. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.error && (query.data === undefined || isFinal(query.error)))
    return <Failed error={query.error} retry={query.refetch} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}

export function Notice({
  status,
  children,
}: {
  status: 'info' | 'warning' | 'error' | 'success';
  children: ReactNode;
}): ReactNode {
  return (
    <Alert.Root status={status} size="sm" fontSize="sm" role={status === 'error' ? 'alert' : 'status'}>
      <Alert.Indicator />
      <Box flex={1} minW={0} overflowWrap="anywhere">
        {children}
      </Box>
    </Alert.Root>
  );
}

export function Notices({ status = 'warning', texts }: { status?: 'warning' | 'error'; texts?: string[] }): ReactNode {
  return texts?.map((text) => (
    <Notice key={text} status={status}>
      {text}
    </Notice>
  ));
}

/** A refusal, with the link to where it can be put right. */
export function RefusalNotice({ error }: { error: Error | null }): ReactNode {
  const help = error instanceof ApiError ? error.wire?.help : undefined;
  return (
    error && (
      <Notice status="error">
        {error.message}
        {help && (
          <TextLink to={help.url} ms={2} variant="underline" fontWeight="medium">
            {help.label}
          </TextLink>
        )}
      </Notice>
    )
  );
}
