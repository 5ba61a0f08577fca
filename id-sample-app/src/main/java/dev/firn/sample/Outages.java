package dev.firn.sample;

import dev.firn.id.IdUnavailableException;

import org.springframework.core.Ordered;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers with 503 while there is no id or no database. */
@RestControllerAdvice
class Outages implements Ordered {

	@ExceptionHandler
	ResponseEntity<ProblemDetail> noId(IdUnavailableException ex) {
		return unavailable("No id can be made now: " + ex.reason() + ".", ex.retryAfter().toSeconds() + 1);
	}

	@ExceptionHandler({ CannotCreateTransactionException.class, DataAccessResourceFailureException.class })
	ResponseEntity<ProblemDetail> noDatabase() {
		return unavailable("The database cannot be reached.", 5);
	}

	private static ResponseEntity<ProblemDetail> unavailable(String detail, long retrySeconds) {
		return ResponseEntity.status(HttpStatus.SERVICE_UNAVAILABLE)
			.header(HttpHeaders.RETRY_AFTER, Long.toString(retrySeconds))
			.body(ProblemDetail.forStatusAndDetail(HttpStatus.SERVICE_UNAVAILABLE, detail));
	}

	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

}
