package dev.firn.id.autoconfigure.web;

import java.io.IOException;
import java.util.List;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** The routes on Spring MVC. Not final, since applications proxy every controller. */
@Controller
@RequestMapping(IdApi.PATH)
class ServletIdController {

	private final IdApi api;

	ServletIdController(IdApi api) {
		this.api = api;
	}

	@PostMapping
	void issue(HttpServletRequest request, HttpServletResponse response) throws IOException {
		String[] counts;
		try {
			counts = request.getParameterValues("count");
		}
		catch (IllegalStateException ex) {
			// How Servlet 6.1 reports a query or a form that it cannot parse.
			write(UnreadableRequests.answer(), response);
			return;
		}
		write(this.api.issue((counts != null) ? List.of(counts) : List.of()), response);
	}

	@GetMapping("/{id}")
	void decode(@PathVariable("id") String id, HttpServletResponse response) throws IOException {
		write(this.api.decode(id), response);
	}

	static void write(Answer answer, HttpServletResponse response) throws IOException {
		response.setStatus(answer.status().value());
		answer.headers().forEach(response::setHeader);
		response.setContentType(answer.contentType());
		// Tomcat sends a body as soon as it reaches a length that is known. A short one
		// is cheaper to send when the filters are done, so its length is given last.
		long length = answer.body().length();
		if (length >= response.getBufferSize()) {
			response.setContentLengthLong(length);
		}
		for (byte[] piece : answer.body().pieces()) {
			response.getOutputStream().write(piece);
		}
		if (!response.isCommitted()) {
			response.setContentLengthLong(length);
		}
	}

}
