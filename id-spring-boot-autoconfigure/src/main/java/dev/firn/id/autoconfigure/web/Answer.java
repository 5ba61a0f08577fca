package dev.firn.id.autoconfigure.web;

import java.util.Map;

import dev.firn.id.autoconfigure.json.web.ProblemJson;

import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/**
 * A finished response. Its JSON is written here, so that neither the application's JSON
 * library and settings nor its controller advice can change the API.
 */
record Answer(HttpStatus status, String contentType, Map<String, String> headers, Body body) {

	private static final Map<String, String> NO_STORE = Map.of(HttpHeaders.CACHE_CONTROL, "no-store");

	static Answer created(Body body) {
		return new Answer(HttpStatus.CREATED, MediaType.APPLICATION_JSON_VALUE, NO_STORE, body);
	}

	static Answer ok(String json) {
		return new Answer(HttpStatus.OK, MediaType.APPLICATION_JSON_VALUE, Map.of(), Body.of(json));
	}

	static Answer badRequest(String detail) {
		return problem(HttpStatus.BAD_REQUEST, Map.of(), detail, Map.of());
	}

	static Answer unavailable(String reason, String detail, long retrySeconds) {
		return problem(HttpStatus.SERVICE_UNAVAILABLE, Map.of(HttpHeaders.RETRY_AFTER, Long.toString(retrySeconds)),
				detail, Map.of("reason", reason));
	}

	private static Answer problem(HttpStatus status, Map<String, String> headers, String detail,
			Map<String, String> extensions) {
		return new Answer(status, MediaType.APPLICATION_PROBLEM_JSON_VALUE, headers,
				Body.of(ProblemJson.of(status, detail, extensions)));
	}

}
