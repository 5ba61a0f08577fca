package dev.firn.id.autoconfigure.openapi;

import java.util.stream.Stream;

import dev.firn.id.autoconfigure.internal.form.Marking;
import io.swagger.v3.oas.models.Operation;
import org.springdoc.core.customizers.GlobalOperationCustomizer;

import org.springframework.web.method.HandlerMethod;

/** Describes what an annotated controller method returns as strings. */
final class StringIdResponses implements GlobalOperationCustomizer {

	@Override
	public Operation customize(Operation operation, HandlerMethod handler) {
		if (Marking.of(handler.getReturnType().getMethodAnnotations()) == Marking.STRING) {
			operation.getResponses()
				.entrySet()
				.stream()
				.filter((response) -> response.getKey().startsWith("2"))
				.flatMap((response) -> Stream.ofNullable(response.getValue().getContent()))
				.flatMap((content) -> content.values().stream())
				.filter((media) -> media.getSchema() != null)
				.forEach((media) -> Schemas.quote(media.getSchema()));
		}
		return operation;
	}

}
