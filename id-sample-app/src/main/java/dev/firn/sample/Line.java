package dev.firn.sample;

import org.jspecify.annotations.Nullable;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** A line of text in a request's body. */
final class Line {

	static final int MAX_LENGTH = 200;

	private Line() {
	}

	static String checked(String field, @Nullable String text, String example) {
		if (text == null || text.isBlank()) {
			throw refusal(field, "is missing or blank. Send a body like {\"%s\":\"%s\"}.".formatted(field, example));
		}
		if (text.length() > MAX_LENGTH) {
			throw refusal(field, "has " + text.length() + " characters. Use " + MAX_LENGTH + " at most.");
		}
		if (text.chars().anyMatch(Character::isISOControl)) {
			throw refusal(field, "has a control character. Use one line of plain text.");
		}
		return text;
	}

	private static ResponseStatusException refusal(String field, String problem) {
		return new ResponseStatusException(HttpStatus.BAD_REQUEST, field + " " + problem);
	}

}
