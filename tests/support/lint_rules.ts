// Lint rules that keep the source in plain statements, one thing each.

function rule(visitorsOf) {
  return {
    create(context) {
      if (!/[\\/]lib[\\/]/.test(context.filename)) return {};
      return visitorsOf((node, message) => context.report({ node, message }));
    },
  };
}

const isLoopHead = (node) => node.parent.type === "ForStatement";

export default {
  name: "plain",
  rules: {
    "one-variable": rule((report) => ({
      VariableDeclaration(node) {
        if (node.declarations.length > 1 && !isLoopHead(node)) {
          report(node, "Declare each variable in a statement of its own.");
        }
      },
    })),
    "no-comma-operator": rule((report) => ({
      SequenceExpression(node) {
        if (!isLoopHead(node)) report(node, "Write these as statements.");
      },
    })),
    "no-inner-assignment": rule((report) => ({
      AssignmentExpression(node) {
        if (node.parent.type === "ExpressionStatement" || isLoopHead(node)) return;
        if (node.parent.type === "SequenceExpression") return;
        report(node, "Assign in a statement of its own.");
      },
    })),
  },
};
