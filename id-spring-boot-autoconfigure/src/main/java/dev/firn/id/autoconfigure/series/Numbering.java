package dev.firn.id.autoconfigure.series;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

import dev.firn.id.autoconfigure.properties.Spelling;
import dev.firn.id.internal.text.Text;
import dev.firn.id.series.DocumentNumbers;
import dev.firn.id.series.NumberColumn;
import dev.firn.id.series.NumberColumn.ScopeType;
import dev.firn.id.series.Series;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** What the stores have in common: it ties their numbered attributes to the series. */
public final class Numbering {

	private static final Log logger = LogFactory.getLog(Numbering.class);

	private final RevokedNumbers revoked = new RevokedNumbers();

	private final Set<String> warned = ConcurrentHashMap.newKeySet();

	private final BeanFactory beans;

	private final Supplier<Boolean> enabled;

	private volatile @Nullable DocumentNumbers numbers;

	Numbering(BeanFactory beans, Environment environment) {
		this.beans = beans;
		this.enabled = () -> Binder.get(environment)
			.bind("firn.enabled", Bindable.of(Boolean.class), new Spelling(BindHandler.DEFAULT))
			.orElse(true);
	}

	/** Refuses at start-up an attribute that does not fit its series. */
	public void verifySeries(NumberedAttribute attribute) {
		if (this.enabled.get()) {
			seriesOf(attribute);
		}
	}

	/**
	 * The same, and declares its column, which must have room. With Firn off, entities
	 * still load.
	 * @param column null if the store does not tell
	 */
	public void verify(NumberedAttribute attribute, @Nullable NumberColumn column) {
		if (!this.enabled.get()) {
			return;
		}
		Series series = seriesOf(attribute);
		declare(attribute, column);
		if (column == null) {
			return;
		}
		this.beans.getBean(SeriesDatabases.class).afterSingletonsInstantiated();
		String text = series.shortestText();
		int length = text.codePointCount(0, text.length());
		for (NumberColumn.Shape shape : numbers(attribute).shapesOf(column)) {
			if (shape.length() < length) {
				throw attribute.refusal(
						"is stored in " + column.table() + "." + column.name() + ", which holds " + shape.length()
								+ " characters, and a number such as " + text + " has " + length + ".",
						"Widen the column, with room for the number to grow, or shorten the format.");
			}
			if (attribute.isScopedByEnum() && shape.scope() == ScopeType.NUMBER) {
				throw attribute.refusal("has an enum as its scope, which is stored by its position.",
						"Store it by its name, with @Enumerated(EnumType.STRING).");
			}
		}
	}

	/** Makes the series' new counts go on above the numbers in an attribute's column. */
	public void declare(NumberedAttribute attribute, @Nullable NumberColumn column) {
		Series series = seriesOf(attribute);
		if (column != null && (attribute.scopeName() == null || column.scope() != null || series.showsScope())) {
			series.continues(column);
		}
		else if (this.warned.add(attribute.toString())) {
			logger
				.warn(attribute + ": Firn cannot tell which columns hold it and its scope, so a new count starts at 1. "
						+ "If the table has numbers that Firn did not give, call continueAfter first.");
		}
	}

	/**
	 * Begins to number the documents of one insert, in the current Spring transaction.
	 */
	public Filling inSpringTransaction(NumberedAttribute first) {
		SpringTransactions.requireWritable(seriesOf(first).name());
		return filling(first, GivenNumbers.ofSpringTransaction());
	}

	Filling filling(NumberedAttribute first, GivenNumbers given) {
		return new Filling(this, numbers(first).batch(), given, this.revoked);
	}

	Series seriesOf(NumberedAttribute attribute) {
		Series series;
		try {
			series = numbers(attribute).series(attribute.series());
		}
		catch (IllegalArgumentException ex) {
			throw unknown(attribute, " There are " + numbers(attribute).names() + ".");
		}
		if (series.showsScope() && attribute.scopeName() == null) {
			throw attribute.refusal("names no scope, and the format of '" + series.name() + "' has {scope}.",
					"Add scope = \"<attribute>\" to the annotation.");
		}
		return series;
	}

	DocumentNumbers numbers(NumberedAttribute attribute) {
		DocumentNumbers known = this.numbers;
		if (known == null) {
			known = this.beans.getBeanProvider(DocumentNumbers.class).getIfAvailable();
			if (known == null) {
				throw this.enabled.get() ? unknown(attribute, "")
						: attribute.refusal("gets no number, since firn.enabled is false.", "Turn Firn on.");
			}
			this.numbers = known;
		}
		return known;
	}

	private static RuntimeException unknown(NumberedAttribute attribute, String others) {
		String name = Text.brief(attribute.series());
		return attribute.refusal("names the series '" + name + "', which is not configured." + others,
				"Correct the name, or set firn.series." + name + ".format.");
	}

}
