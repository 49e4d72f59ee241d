import ts from 'typescript';

const isInternal = (node) => ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');

/** Forbids the use of a member that is tagged as internal, unless it is declared in the folder given as the option. */
export const noInternalMembers = {
  meta: {
    schema: [{ type: 'string' }],
    messages: {
      internal: '"{{name}}" is internal, so no plug-in could use it. Add what is needed to the public API.',
    },
  },
  create(context) {
    const services = context.sourceCode.parserServices;
    const check = (owner, node) => {
      const member = services
        .getTypeAtLocation(owner)
        .getNonNullableType()
        .getProperty(node.name ?? node.value);
      const isForeign = (declaration) => !declaration.getSourceFile().fileName.includes(context.options[0]);
      if (member?.declarations?.some((declaration) => isInternal(declaration) && isForeign(declaration)))
        context.report({ node, messageId: 'internal', data: { name: member.name } });
    };
    const isNamed = (computed, key) => !computed || typeof key.value === 'string';
    return {
      MemberExpression: ({ object, property, computed }) =>
        isNamed(computed, property) && check(object, property),
      'ObjectPattern > Property': ({ parent, key, computed }) => isNamed(computed, key) && check(parent, key),
    };
  },
};
