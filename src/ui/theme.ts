import { createSystem, defaultBaseConfig, defineConfig } from '@chakra-ui/react';
import { baseTheme } from './base-theme';

const FONTS = `system-ui, -apple-system, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif`;

const both = (light: string, dark: string) => ({ value: { _light: light, _dark: dark } });

const config = defineConfig({
  globalCss: {
    html: { colorPalette: 'brand', scrollPaddingBlock: '80px' },
    'html.dark': { colorScheme: 'dark' },
    'html[data-size=small]': { fontSize: '15px' },
    'html[data-size=large]': { fontSize: '18px' },
    body: { bg: 'bg.page', color: 'fg', fontSize: 'sm' },
    '*::placeholder': { color: 'fg.subtle' },
  },
  theme: {
    // Below `lg` the app is in mobile mode.
    breakpoints: { lg: '992px' },
    tokens: { fonts: { body: { value: FONTS }, heading: { value: FONTS } } },
    semanticTokens: {
      radii: { l1: { value: '4px' }, l2: { value: '6px' }, l3: { value: '10px' } },
      colors: {
        brand: {
          solid: both('#17696b', '#1f7a7c'),
          contrast: { value: '#fff' },
          fg: both('#146163', '#7fd3cf'),
          subtle: both('#e8f4f3', '#14302f'),
          muted: both('#cfe7e5', '#1a4443'),
          emphasized: both('#acd5d2', '#235a59'),
          border: both('#8cc1be', '#2c6b6a'),
          focusRing: both('#17696b', '#7fd3cf'),
        },
        bg: {
          DEFAULT: both('#fff', '#161d26'),
          page: both('#f3f5f7', '#0f141b'),
          panel: both('#fff', '#161d26'),
          subtle: both('#f7f9fa', '#1b232e'),
          muted: both('#eef1f4', '#232d3a'),
        },
        fg: {
          DEFAULT: both('#1d2733', '#e8edf2'),
          muted: both('#566170', '#a3aebb'),
          subtle: both('#687382', '#8b97a6'),
          error: both('#b91c1c', '#fca5a5'),
        },
        border: { DEFAULT: both('#dde2e8', '#303b4a'), muted: both('#ebeef2', '#232d3a') },
        sidebar: {
          bg: { value: '#263445' },
          raised: { value: '#1d2937' },
          fg: { value: '#c5d0dd' },
          active: { value: '#ffd04b' },
        },
      },
    },
    recipes: {
      button: { defaultVariants: { size: 'sm' } },
      input: { defaultVariants: { size: 'sm' } },
      textarea: { defaultVariants: { size: 'sm' } },
    },
  },
});

export const system = createSystem(defaultBaseConfig, baseTheme, config);
