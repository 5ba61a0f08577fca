package dev.firn.id.autoconfigure.json.openapi;

import java.util.stream.Stream;

import dev.firn.id.autoconfigure.json.IdAnnotations;
import io.swagger.v3.oas.models.Operation;
import org.springdoc.core.customizers.GlobalOperationCustomizer;

import org.springframework.core.MethodParameter;
import org.springframework.web.method.HandlerMethod;

/** Describes as strings what an annotated method returns, and Kotlin's value classes. */
final class StringIdOperations implements GlobalOperationCustomizer {

	@Override
	public Operation customize(Operation operation, HandlerMethod handler) {
		if (IdAnnotations.of(handler.getReturnType()) == IdAnnotations.STRING) {
			operation.getResponses()
				.entrySet()
				.stream()
				.filter((response) -> response.getKey().startsWith("2"))
				.flatMap((response) -> Stream.ofNullable(response.getValue().getContent()))
				.flatMap((content) -> content.values().stream())
				.filter((media) -> media.getSchema() != null)
				.forEach((media) -> media.setSchema(Schemas.quoted(media.getSchema())));
		}
		for (MethodParameter parameter : handler.getMethodParameters()) {
			if (operation.getParameters() != null && IdAnnotations.of(parameter) == IdAnnotations.STRING) {
				operation.getParameters()
					.stream()
					.filter((described) -> described.getSchema() != null
							&& parameter.getParameter().getName().equals(described.getName()))
					.forEach((described) -> described.setSchema(Schemas.quoted(described.getSchema())));
			}
		}
		return operation;
	}

}
