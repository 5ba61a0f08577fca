package dev.firn.id.postgres;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.Reservation;
import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.Text;

/**
 * The PostgreSQL function {@code firn_next_id()}, which makes ids with a node number of
 * its own. It runs in the caller's transaction, so its promise is narrower than a
 * generator's: no two <em>committed</em> transactions get the same id.
 */
public final class IdFunction {

	private IdFunction() {
	}

	/**
	 * Returns one SQL statement that installs the function in the current schema. It can
	 * be run again, but on one database only.
	 * @param reservation from {@link GeneratorBuilder#reserve()}, with the same layout
	 * and the ledger of the applications whose ids meet the function's
	 * @throws IllegalArgumentException if the reservation does not fit the layout
	 */
	public static String script(IdLayout layout, Reservation reservation) {
		return script(layout, reservation, 0);
	}

	/**
	 * The same for a ledger that is known to be a copy, in which a function from before
	 * then gets the new number.
	 * @param copiedAt the time of the ledger's latest {@code STORE_COPIED}, in Unix
	 * milliseconds, or 0
	 */
	public static String script(IdLayout layout, Reservation reservation, long copiedAt) {
		long epoch = layout.epoch().toEpochMilli();
		long floor = Math.max(reservation.floor().toEpochMilli() - epoch, -1);
		// Refuses a number or a floor that is out of range.
		layout.compose(floor + 1, reservation.number(), 0);
		Map<String, Object> values = new HashMap<>(Map.of("number", reservation.number(), "record",
				recordPrefix(layout) + reservation.number(), "floor", ((floor + 1) << layout.counterBits()) - 1,
				"epoch", epoch, "maxTime", layout.lifetime().toMillis() - 1, "lastsUntil", layout.lastsUntil(),
				"counterBits", layout.counterBits(), "timeShift", layout.nodeBits() + layout.counterBits(),
				"maxCounter", layout.idsPerMillisecond() - 1, "spread",
				Math.max(1, Math.min(layout.idsPerMillisecond() / 16, 256))));
		values.put("recordPrefix", recordPrefix(layout));
		values.put("origin", originQuery(copiedAt));
		return fill("firn_next_id.template.sql", values);
	}

	/**
	 * Tells whether the function in the connection's current schema is where it was
	 * installed.
	 * @param copiedAt as for {@link #script(IdLayout, Reservation, long)}
	 */
	public static Origin origin(Connection connection, long copiedAt) throws SQLException {
		try (Statement statement = connection.createStatement();
				ResultSet row = statement.executeQuery(originQuery(copiedAt))) {
			if (!row.next()) {
				return Origin.UNRECORDED;
			}
			if (row.getBoolean("is_copy")) {
				return Origin.COPIED;
			}
			return row.getBoolean("is_recorded") ? Origin.HERE : Origin.UNRECORDED;
		}
	}

	/**
	 * The query that tells the original database from a copy. It has no comment and
	 * avoids pg_database, since SQL firewalls refuse both. Of what it compares, only the
	 * sequence's identity survives an upgrade of the server in place.
	 */
	private static String originQuery(long copiedAt) {
		return fill("origin.template.sql", Map.of("copiedAt", copiedAt)).strip();
	}

	/**
	 * Returns the node number of the function in the connection's current schema, or
	 * nothing if it is not installed.
	 * @throws StartRefusedException if it is installed with another layout or format
	 */
	public static OptionalInt installedNumber(Connection connection, IdLayout layout) throws SQLException {
		try (Statement statement = connection.createStatement(); ResultSet row = statement.executeQuery("""
				SELECT coalesce(obj_description(c.oid, 'pg_class'), '')
				FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
				WHERE c.relname = 'firn_next_id_state' AND n.nspname = current_schema""")) {
			if (!row.next()) {
				return OptionalInt.empty();
			}
			String recorded = row.getString(1);
			String prefix = recordPrefix(layout);
			if (!recorded.matches(Pattern.quote(prefix) + "[0-9]{1,10}")) {
				throw new StartRefusedException(
						"firn_next_id() is installed as '" + Text.brief(recorded) + "', and this node's layout is "
								+ layout + ".",
						"Configure that layout. If the layout has been changed on purpose, run "
								+ "DROP SEQUENCE firn_next_id_state and install the function again.");
			}
			return OptionalInt.of(Integer.parseInt(recorded.substring(prefix.length())));
		}
	}

	/** A stored format: compared as text, and never to be reworded. */
	private static String recordPrefix(IdLayout layout) {
		return "firn v1 bits=" + layout.bits() + " epoch=" + layout.epoch() + " number=";
	}

	private static String fill(String resource, Map<String, Object> values) {
		return Pattern.compile("\\{(\\w+)}")
			.matcher(template(resource))
			.replaceAll(
					(name) -> Matcher.quoteReplacement(Objects.requireNonNull(values.get(name.group(1))).toString()));
	}

	private static String template(String resource) {
		try (InputStream in = Objects.requireNonNull(IdFunction.class.getResourceAsStream(resource))) {
			return new String(in.readAllBytes(), StandardCharsets.UTF_8);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/** Where a function was installed. */
	public enum Origin {

		/** In this very database. */
		HERE,

		/**
		 * In the database of which this is a restored dump or a clone, and which has the
		 * same number.
		 */
		COPIED,

		/**
		 * It is missing, or has no record for this server version. Its script writes one.
		 */
		UNRECORDED

	}

}
