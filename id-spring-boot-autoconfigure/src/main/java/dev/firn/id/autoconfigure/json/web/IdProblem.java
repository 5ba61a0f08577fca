package dev.firn.id.autoconfigure.json.web;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;

import dev.firn.id.autoconfigure.typed.InvalidIdException;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.InvalidPropertyException;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.validation.BindingResult;
import org.springframework.web.server.ServerWebInputException;

/**
 * The problem document for a bad id in a request. It has no {@code instance}, since the
 * path may hold the number that a type hides.
 */
record IdProblem(String detail) {

	/** Just before Boot's problem details and its reactive error page. */
	static final int ORDER = -2;

	/** How Spring Data REST reports a parameter of a query method. */
	private static final String REST_PARAMETER = "org.springframework.data.repository.support.QueryMethodParameterConversionException";

	/**
	 * Returns null for any other failure, such as a bad id in another server's answer.
	 */
	static @Nullable IdProblem of(Throwable failure) {
		if (failure instanceof BindingResult form) {
			return form.getAllErrors()
				.stream()
				.filter((error) -> error.contains(TypeMismatchException.class))
				.map((error) -> causeOf(error.unwrap(TypeMismatchException.class)))
				.filter(Objects::nonNull)
				.findFirst()
				.orElse(null);
		}
		if (failure instanceof InvalidPropertyException path) {
			return causeOf(NumberBinding.refusalFor(path));
		}
		boolean inRequest = failure instanceof TypeMismatchException || failure instanceof ConversionFailedException
				|| failure instanceof HttpMessageNotReadableException || failure instanceof ServerWebInputException
				|| failure instanceof InvalidIdException || failure.getClass().getName().equals(REST_PARAMETER);
		return inRequest ? causeOf(failure) : null;
	}

	private static @Nullable IdProblem causeOf(@Nullable Throwable failure) {
		for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
			if (cause instanceof InvalidIdException) {
				return new IdProblem(String.valueOf(cause.getMessage()));
			}
		}
		return null;
	}

	byte[] json() {
		return ProblemJson.of(HttpStatus.BAD_REQUEST, this.detail, Map.of()).getBytes(StandardCharsets.UTF_8);
	}

}
