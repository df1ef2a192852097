// Swagger UI shows an answer once it has ended, and a stream never does.
const noExecutingStreams = () => ({
  statePlugins: {
    spec: { wrapSelectors: { allowTryItOutFor: () => (_, path) => !path.endsWith("/events") } },
  },
});

SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#explorer",
  deepLinking: true,
  defaultModelsExpandDepth: 0, // drawing every schema slows each click
  displayOperationId: true,
  plugins: [noExecutingStreams],
  tryItOutEnabled: true,
  validatorUrl: null, // the default sends the schema to another site
});
