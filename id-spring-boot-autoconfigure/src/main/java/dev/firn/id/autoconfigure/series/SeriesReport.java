package dev.firn.id.autoconfigure.series;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.series.DocumentNumbers;

/** Each series' latest numbers, as the endpoint and the console show them. */
public record SeriesReport(DocumentNumbers numbers) {

	/** Asks the database. Returns the key {@code series}, or else {@code seriesError}. */
	public Map<String, Object> read() {
		Map<String, Object> series = new LinkedHashMap<>();
		try {
			this.numbers.names()
				.forEach(
						(name) -> series.put(name, this.numbers.latest(name).stream().map(SeriesReport::row).toList()));
			return Map.of("series", series);
		}
		catch (LedgerException ex) {
			return Map.of("seriesError", Text.causeOf(ex));
		}
	}

	private static Map<String, Object> row(DocumentNumbers.Latest latest) {
		Map<String, Object> row = new LinkedHashMap<>();
		row.put("number", latest.number());
		Optional.ofNullable(latest.scope()).ifPresent((scope) -> row.put("scope", scope));
		row.put("at", latest.at().toString());
		return row;
	}

}
