package dev.firn.id.autoconfigure.series;

import java.sql.Connection;
import java.util.function.Consumer;

import dev.firn.id.series.Batch;
import dev.firn.id.series.Series;
import dev.firn.id.series.SeriesException;
import org.jspecify.annotations.Nullable;

/** The documents of one flush or statement, on their way to their numbers. */
public final class Filling {

	private final Numbering numbering;

	private final Batch batch;

	private final GivenNumbers given;

	private final RevokedNumbers revoked;

	private final int givenBefore;

	Filling(Numbering numbering, Batch batch, GivenNumbers given, RevokedNumbers revoked) {
		this.numbering = numbering;
		this.batch = batch;
		this.given = given;
		this.revoked = revoked;
		this.givenBefore = given.size();
	}

	/** Adds a document whose scope is a plain value. */
	public void add(NumberedAttribute attribute, Object entity, Consumer<@Nullable String> setter) {
		add(attribute, entity, attribute.scopeIn(entity), setter);
	}

	void add(NumberedAttribute attribute, Object entity, @Nullable Object scope, Consumer<@Nullable String> setter) {
		Series series = attribute.within(this.numbering.seriesOf(attribute), scope);
		String before = attribute.valueIn(entity);
		// A form, or a Kotlin class, has an empty text where there is none.
		boolean blank = before == null || before.isBlank();
		if (before != null && !blank && !this.revoked.contains(before)) {
			this.batch.keep(series, before);
			return;
		}
		this.batch.add(attribute.dated(series, entity), (number) -> {
			setter.accept(number);
			this.given.add(number, () -> {
				this.revoked.add(number);
				setter.accept(blank ? before : null);
			});
		});
	}

	/** Takes the numbers, and fails with Spring's exceptions. */
	public void take(Connection connection) {
		try {
			takeUntranslated(connection);
		}
		catch (SeriesException ex) {
			RuntimeException failure = SpringTransactions.translate(ex);
			giveBackAfter(failure, connection);
			throw failure;
		}
	}

	void takeUntranslated(Connection connection) {
		this.batch.take(connection);
	}

	/** For a store that reports only an insert that succeeds. */
	void awaitStorage() {
		this.given.awaitStorageAfter(this.givenBefore);
	}

	/** The caller may catch the failure and commit, which would leave a gap. */
	public void giveBackAfter(Exception failure, Connection connection) {
		try {
			giveBack(connection);
		}
		catch (SeriesException doomed) {
			failure.addSuppressed(doomed);
		}
	}

	/** Undoes {@link #take} when nothing was stored, and the transaction may go on. */
	public void giveBack(Connection connection) {
		this.given.takeBackAfter(this.givenBefore);
		this.batch.giveBack(connection);
	}

}
