package dev.firn.sample;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

import org.springframework.web.filter.OncePerRequestFilter;

/** Fails or holds the requests whose address has a given text, as a proxy might. */
final class RequestFaults extends OncePerRequestFilter {

	private volatile Fault fault;

	/** Answers 502 until the fault is closed. */
	Fault fail(String text) {
		Fault failing = new Fault(text, CompletableFuture.completedFuture(null));
		this.fault = failing;
		return failing;
	}

	/** Gives no answer until the fault is closed. */
	Fault hold(String text) {
		Fault holding = new Fault(text, new CompletableFuture<>());
		this.fault = holding;
		return holding;
	}

	@Override
	protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
			throws ServletException, IOException {
		Fault present = this.fault;
		if (present == null || present.isOver
				|| !(request.getRequestURI() + "?" + request.getQueryString()).contains(present.text)) {
			chain.doFilter(request, response);
			return;
		}
		present.hits.incrementAndGet();
		present.answerDue.join();
		response.setStatus(HttpServletResponse.SC_BAD_GATEWAY);
	}

	static final class Fault implements AutoCloseable {

		private final String text;

		private final AtomicInteger hits = new AtomicInteger();

		private final CompletableFuture<?> answerDue;

		private volatile boolean isOver;

		private Fault(String text, CompletableFuture<?> answerDue) {
			this.text = text;
			this.answerDue = answerDue;
		}

		int hits() {
			return this.hits.get();
		}

		@Override
		public void close() {
			this.isOver = true;
			this.answerDue.complete(null);
		}

	}

}
