package dev.firn.id.autoconfigure.persistence.hibernate;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

import dev.firn.id.TypedId;
import org.hibernate.QueryException;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.query.hql.HqlTranslator;
import org.hibernate.query.hql.internal.StandardHqlTranslator;
import org.hibernate.query.sqm.internal.SqmCreationOptionsStandard;
import org.hibernate.query.sqm.spi.SqmCreationContext;
import org.hibernate.query.sqm.tree.SqmStatement;
import org.hibernate.query.sqm.tree.select.SqmSelectStatement;

import org.springframework.util.function.SingletonSupplier;

/**
 * Lets a repository's query select a typed id. Spring Data takes the id for a DTO, and
 * turns {@code select o.id} into {@code select new OrderId(o.id)}, for which there is no
 * constructor. It does so in generated repositories too, so only Hibernate sees every
 * such query. One that Hibernate accepts as it is stays as it is.
 */
public final class TypedIdSelections implements HqlTranslator {

	/**
	 * Matches a quoted text, which is skipped, or else the start of a constructor call.
	 */
	private static final String START = "'[^']*+'|\"[^\"]*+\"|\\bnew ([\\w.$]++)\\(";

	private static final Pattern CALL = Pattern.compile(START + "()");

	private static final Pattern CALL_ON_A_WORD = Pattern.compile(START + "(\\w++)\\.\\w++");

	@SuppressWarnings("NullAway.Init")
	private Supplier<HqlTranslator> standard;

	/** Hibernate makes the translator, and hands it nothing. */
	static void connect(SessionFactoryImplementor factory) {
		if (factory.getSessionFactoryOptions().getCustomHqlTranslator() instanceof TypedIdSelections translator) {
			translator.standard = SingletonSupplier.of(() -> new StandardHqlTranslator(creationContext(factory),
					new SqmCreationOptionsStandard(factory.getSessionFactoryOptions())));
		}
	}

	/** Version 7 moved that role from the factory to the criteria builder. */
	private static SqmCreationContext creationContext(Object factory) {
		return (SqmCreationContext) ((factory instanceof SqmCreationContext) ? factory
				: ((SessionFactoryImplementor) factory).getQueryEngine().getCriteriaBuilder());
	}

	@Override
	public <R> SqmStatement<R> translate(String hql, Class<R> resultType) {
		try {
			return this.standard.get().translate(hql, resultType);
		}
		catch (QueryException ex) {
			// A single word is taken for an alias: id becomes new OrderId(id.value).
			return without(CALL, hql, resultType).or(() -> without(CALL_ON_A_WORD, hql, resultType))
				.orElseThrow(() -> ex);
		}
	}

	/** Returns the statement only if it selects the very typed id that was to be made. */
	private <R> Optional<SqmStatement<R>> without(Pattern call, String hql, Class<R> resultType) {
		Set<String> made = new HashSet<>();
		String plain = call.matcher(hql).replaceAll((match) -> {
			if (match.group(1) == null) {
				return "$0";
			}
			made.add(match.group(1));
			return "($2";
		});
		try {
			return Optional.of(plain)
				.filter((changed) -> !made.isEmpty())
				.map((changed) -> this.standard.get().translate(changed, resultType))
				.filter((statement) -> statement instanceof SqmSelectStatement<R> select
						&& made.equals(typedIdIn(select)));
		}
		catch (QueryException ex) {
			return Optional.empty();
		}
	}

	private Set<String> typedIdIn(SqmSelectStatement<?> select) {
		Class<?> type = select.getQueryPart().getFirstQuerySpec().getSelection().getJavaType();
		return (type != null && TypedId.class.isAssignableFrom(type)) ? Set.of(type.getName()) : Set.of();
	}

}
