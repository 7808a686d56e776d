export type TreeNode<Item> = Item & { children: TreeNode<Item>[] };

/** Rows that name their parent, as a tree in the rows' own order. A row whose parent is absent is a root. */
export function treeOf<Item extends { id: string; parentId: string | null }>(items: readonly Item[]): TreeNode<Item>[] {
  const nodes = new Map(items.map((item): [string, TreeNode<Item>] => [item.id, { ...item, children: [] }]));
  const roots: TreeNode<Item>[] = [];
  for (const node of nodes.values()) (nodes.get(node.parentId ?? '')?.children ?? roots).push(node);
  return roots;
}
