import { Box, Span } from '@chakra-ui/react';
import { useLexicalComposerContext } from '@lexical/react/LexicalComposerContext';
import { useLexicalNodeSelection } from '@lexical/react/useLexicalNodeSelection';
import {
  $create,
  $getState,
  $setState,
  CLICK_COMMAND,
  COMMAND_PRIORITY_LOW,
  createState,
  DecoratorNode,
  type NodeKey,
} from 'lexical';
import { useEffect, useRef, type ReactNode } from 'react';
import { fileIdAt } from '@/domain/files/attachments';
import type { Picture } from '@/domain/rich-text/document';

const NO_PICTURE: Picture = { type: 'image', src: '', alt: '' };

const pictureState = createState('picture', {
  parse: (value): Picture => (typeof (value as Picture | null)?.src === 'string' ? (value as Picture) : NO_PICTURE),
});

function Shown({ nodeKey, picture }: { nodeKey: NodeKey; picture: Picture }): ReactNode {
  const [editor] = useLexicalComposerContext();
  const [isSelected, setSelected, clearSelection] = useLexicalNodeSelection(nodeKey);
  const element = useRef<HTMLImageElement>(null);
  useEffect(() => {
    function select({ target }: MouseEvent): boolean {
      if (target !== element.current) return false;
      clearSelection();
      setSelected(true);
      return true;
    }
    return editor.registerCommand(CLICK_COMMAND, select, COMMAND_PRIORITY_LOW);
  }, [editor, setSelected, clearSelection]);

  if (!fileIdAt(picture.src)) {
    return (
      <Span px={3} py={1} rounded="l2" bg="#eef1f4" color="#566170" fontSize="sm">
        图片上传中…
      </Span>
    );
  }
  return (
    <Box asChild outline={isSelected ? '3px solid #1f7a7c' : undefined} cursor="pointer">
      <img
        ref={element}
        src={picture.src}
        alt={picture.alt}
        draggable={false}
        style={{ width: picture.width && `${picture.width}%` }}
      />
    </Box>
  );
}

/** A picture in a line. Until it is one of our files it shows as on its way, and is left out of the value. */
export class ImageNode extends DecoratorNode<ReactNode> {
  // oxlint-disable-next-line typescript/explicit-module-boundary-types -- Lexical infers the node's state from this type
  override $config() {
    return this.config('image', { extends: DecoratorNode, stateConfigs: [pictureState] });
  }

  override createDOM(): HTMLElement {
    return document.createElement('span');
  }

  override updateDOM(): boolean {
    return false;
  }

  override decorate(): ReactNode {
    return <Shown nodeKey={this.getKey()} picture={this.getPicture()} />;
  }

  getPicture(): Picture {
    return $getState(this, pictureState);
  }

  change(changes: Partial<Picture>): this {
    return $setState(this, pictureState, { ...this.getPicture(), ...changes });
  }
}

export const $createImage = ({ src, alt, width }: Omit<Picture, 'type'>): ImageNode =>
  $create(ImageNode).change({ src, alt, width });
