package dev.firn.id.autoconfigure.json.web;

import java.io.IOException;
import java.io.UncheckedIOException;

import dev.firn.id.autoconfigure.typed.InvalidIdException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.InvalidPropertyException;
import org.springframework.core.Ordered;
import org.springframework.http.MediaType;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;

/**
 * Answers a bad id with its cause, which Spring's answers leave out. It comes just before
 * Boot's problem details, so advice with a lower order can word the answer itself.
 */
@ControllerAdvice
final class ServletInvalidIds implements HandlerExceptionResolver, Ordered {

	@ExceptionHandler(InvalidIdException.class)
	void invalidId(Exception failure, HttpServletResponse response) throws Exception {
		if (!answer(failure, response)) {
			throw failure;
		}
	}

	/**
	 * For parameters that are bound to an object, whose failure has no cause to match.
	 */
	@Override
	public @Nullable ModelAndView resolveException(HttpServletRequest request, HttpServletResponse response,
			@Nullable Object handler, Exception failure) {
		boolean bound = failure instanceof BindingResult || failure instanceof InvalidPropertyException;
		return (bound && answer(failure, response)) ? new ModelAndView() : null;
	}

	private boolean answer(Exception failure, HttpServletResponse response) {
		IdProblem problem = IdProblem.of(failure);
		if (problem == null) {
			return false;
		}
		response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
		response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
		try {
			response.getOutputStream().write(problem.json());
			return true;
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	@Override
	public int getOrder() {
		return IdProblem.ORDER;
	}

}
