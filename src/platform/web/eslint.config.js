import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default typescript.config(js.configs.recommended, typescript.configs.strictTypeChecked, {
  languageOptions: {parserOptions: {projectService: true}},
  rules: {
    'curly': 'error',
    'eqeqeq': 'error',
    'no-multi-assign': 'error',
    'no-nested-ternary': 'error',
    '@typescript-eslint/explicit-function-return-type': 'error',
  },
});
