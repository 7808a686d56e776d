import { Button, Flex, Stack } from '@chakra-ui/react';
import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton, Panel } from './page';

interface PrintableProps {
  back?: string;
  /** Beside 打印, and like it left off the paper. */
  tools?: ReactNode;
  children: ReactNode;
}

/** A page that is drawn as it prints. */
export const Printable = ({ back, tools, children }: PrintableProps): ReactNode => (
  <Stack maxW="210mm" mx="auto" p={3} gap={3}>
    <Flex gap={2} wrap="wrap" justify="end" align="center" _print={{ display: 'none' }}>
      {back && (
        <LinkButton quiet to={back} me="auto">
          返回
        </LinkButton>
      )}
      {tools}
      <Button onClick={() => window.print()}>
        <Printer /> 打印
      </Button>
    </Flex>
    {children}
  </Stack>
);

/** One document of a printable page. The next begins on a new sheet. */
export const Paper = ({ children }: { children: ReactNode }): ReactNode => (
  <Panel p={{ base: 4, md: 10 }} _print={{ borderWidth: 0, p: 0 }} _notLast={{ breakAfter: 'page' }}>
    <Stack gap={4}>{children}</Stack>
  </Panel>
);
