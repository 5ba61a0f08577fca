package dev.firn.id.autoconfigure.json.web;

import java.util.LinkedHashMap;
import java.util.Map;

import org.springframework.boot.json.JsonWriter;
import org.springframework.http.HttpStatus;

/** A problem document that needs no mapper, and so is the same in every application. */
public final class ProblemJson {

	private ProblemJson() {
	}

	public static String of(HttpStatus status, String detail, Map<String, String> extensions) {
		Map<String, Object> problem = new LinkedHashMap<>();
		problem.put("title", status.getReasonPhrase());
		problem.put("status", status.value());
		problem.put("detail", detail);
		problem.putAll(extensions);
		// The detail repeats the caller's text, which no reader may take for markup.
		return JsonWriter.standard().writeToString(problem).replace("<", "\\u003c");
	}

}
