import { Button, Flex, Icon, IconButton, Span, type ButtonProps } from '@chakra-ui/react';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface TreeProps<Node> {
  nodes: Node[];
  nameOf: (node: Node) => string;
  /** What follows the name: badges, notes. */
  describe?: (node: Node) => ReactNode;
  /** The buttons at the end of the row. */
  actions?: (node: Node) => ReactNode;
  /** How many levels start open. */
  openDepth?: number;
}

function Branch<Node extends { id: string; children: Node[] }>({
  node,
  depth,
  ...tree
}: Omit<TreeProps<Node>, 'nodes'> & { node: Node; depth: number }): ReactNode {
  const { nameOf, describe, actions, openDepth = 1 } = tree;
  const [isOpen, setOpen] = useState(depth < openDepth);
  return (
    <li>
      <Flex
        align="center"
        gap={2}
        rowGap={0}
        wrap="wrap"
        minH={12}
        pe={3}
        ps={`${depth * 24 + 8}px`}
        borderBottomWidth={1}
        borderColor="border.muted"
        _hover={{ bg: 'bg.subtle' }}
      >
        <IconButton
          variant="ghost"
          colorPalette="gray"
          size="xs"
          visibility={node.children.length > 0 ? undefined : 'hidden'}
          aria-label={`展开${nameOf(node)}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon as={ChevronRight} rotate={isOpen ? '90deg' : undefined} />
        </IconButton>
        <Flex flex="1 1 11em" minW={0} align="center" columnGap={2} wrap="wrap" py={1}>
          <Span fontWeight={depth === 0 ? 'medium' : undefined} overflowWrap="anywhere">
            {nameOf(node)}
          </Span>
          {describe?.(node)}
        </Flex>
        <Flex align="center" justify="end" wrap="wrap" ms="auto">
          {actions?.(node)}
        </Flex>
      </Flex>
      {isOpen && node.children.length > 0 && (
        <ul>
          {node.children.map((child) => (
            <Branch key={child.id} {...tree} node={child} depth={depth + 1} />
          ))}
        </ul>
      )}
    </li>
  );
}

/** Records that form a tree, as rows that fold. It belongs in a `Panel` with no padding. */
export function Tree<Node extends { id: string; children: Node[] }>({ nodes, ...tree }: TreeProps<Node>): ReactNode {
  return (
    <ul>
      {nodes.map((node) => (
        <Branch key={node.id} {...tree} node={node} depth={0} />
      ))}
    </ul>
  );
}

/** A button on a row. Its label names the row, since every row has one like it. */
export function RowButton({ verb, of, ...props }: ButtonProps & { verb: string; of: string }): ReactNode {
  return (
    <Button variant="ghost" size="xs" aria-label={`${verb}${of}`} {...props}>
      {verb}
    </Button>
  );
}
