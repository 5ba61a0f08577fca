package dev.firn.id.autoconfigure.json.web;

import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.autoconfigure.typed.Fractions;
import org.jspecify.annotations.Nullable;

import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.http.MediaType;

/**
 * Refuses a fraction in a JSON body that is only ids. No property marks them there, so
 * the mapper would cut 1.5 down to 1. One instance checks one body, piece by piece.
 */
final class BareIdCheck {

	/** A key, or else a number with a point or an exponent, in quotes or not. */
	private static final Pattern FRACTION = Pattern.compile("\"[^\"]*+\"\\s*+:|(?<!\\d)(-?\\d++[.eE][-+.eE\\d]*+)");

	/** What follows the last whole value. */
	private final StringBuilder rest = new StringBuilder();

	static boolean appliesTo(MethodParameter parameter, ResolvableType type) {
		return IdAnnotations.of(parameter) == IdAnnotations.STRING && LongTypes.fill(type);
	}

	static boolean isJson(@Nullable MediaType type) {
		return type != null && type.getSubtype().endsWith("json");
	}

	void accept(String piece) {
		int end = ",]}\n".chars().map(piece::lastIndexOf).max().orElseThrow() + 1;
		if (end > 0) {
			this.rest.append(piece, 0, end);
			finish();
		}
		this.rest.append(piece, end, piece.length());
	}

	void finish() {
		FRACTION.matcher(this.rest)
			.results()
			.flatMap((match) -> Stream.ofNullable(match.group(1)))
			.forEach(Fractions::id);
		this.rest.setLength(0);
	}

}
