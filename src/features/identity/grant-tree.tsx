import { Box, Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Check } from '@/ui/controls/controls';
import { flatten, type PermissionNode } from '@/ui/permission-tree';

interface GrantTreeProps {
  nodes: PermissionNode[];
  granted: string[];
  disabled: boolean;
  onChange: (granted: string[]) => void;
  /** The names from the top down to these nodes' parent. */
  above?: string[];
}

const isAction = ({ isHiddenForMenu, url, children }: PermissionNode): boolean =>
  isHiddenForMenu && url === null && children.length === 0;

/** Granting something grants the way to it; taking something away takes everything under it. */
export function GrantTree({ nodes, above = [], ...props }: GrantTreeProps): ReactNode {
  const { granted, disabled, onChange } = props;
  function box(node: PermissionNode, path: string[]): ReactNode {
    const below = flatten([node]).map(({ name }) => name);
    const change = (isOn: boolean): void =>
      onChange(isOn ? [...new Set([...granted, ...path, node.name])] : granted.filter((name) => !below.includes(name)));
    return (
      <Check key={node.id} checked={granted.includes(node.name)} disabled={disabled} onChange={change}>
        {node.displayName}
      </Check>
    );
  }
  return nodes.map((node) => {
    const path = [...above, node.name];
    return (
      <Box
        key={node.id}
        role="group"
        aria-label={node.displayName}
        borderTopWidth={above.length === 0 ? 1 : 0}
        borderColor="border.muted"
        py={above.length === 0 ? 2.5 : 1.5}
      >
        <Flex direction={{ base: 'column', md: 'row' }} columnGap={4} rowGap={1}>
          <Box
            width={36}
            flexShrink={0}
            css={above.length === 0 ? { '& [data-part=label]': { fontWeight: 'semibold' } } : undefined}
          >
            {box(node, above)}
          </Box>
          <Flex wrap="wrap" columnGap={5} rowGap={1} ps={{ base: 6, md: 0 }} color="fg.muted">
            {node.children.filter(isAction).map((action) => box(action, path))}
          </Flex>
        </Flex>
        <Box ps={6}>
          <GrantTree {...props} nodes={node.children.filter((child) => !isAction(child))} above={path} />
        </Box>
      </Box>
    );
  });
}
