package dev.firn.id.autoconfigure.series;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.entity.DocumentNumber;
import dev.firn.id.series.Series;
import org.jspecify.annotations.Nullable;

import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** An attribute with {@link DocumentNumber}, and the two that it names. */
public final class NumberedAttribute {

	private static final List<Class<?>> SCOPES = List.of(String.class, Long.class, Integer.class, Short.class,
			UUID.class, Enum.class, TypedId.class);

	private static final List<Class<?>> DATES = List.of(LocalDate.class, LocalDateTime.class, Instant.class,
			OffsetDateTime.class, ZonedDateTime.class, Date.class);

	private final Class<?> owner;

	private final String series;

	private final Accessor number;

	private final @Nullable Accessor scope;

	private final boolean scopedByReference;

	private final @Nullable Accessor date;

	private NumberedAttribute(Class<?> owner, String name, DocumentNumber annotation) {
		this.owner = owner;
		this.series = annotation.value();
		this.number = Accessor.named(owner, name);
		if (this.number.type() != String.class) {
			throw refusal("is not a String.", "Make it one: a document number is a text.");
		}
		this.scope = named("scope", annotation.scope(), (it) -> it.isOneOf(SCOPES) || it.isReference(),
				"a String, a whole number, a UUID, an enum, a typed id or a reference to an entity");
		this.scopedByReference = this.scope != null && this.scope.isReference();
		this.date = named("date", annotation.date(), (it) -> it.isOneOf(DATES),
				"a LocalDate, a LocalDateTime, an Instant, an OffsetDateTime or a ZonedDateTime");
	}

	/** Returns a class's numbered attributes, and refuses its mistakes. */
	public static List<NumberedAttribute> in(Class<?> type) {
		return annotationsIn(type).entrySet()
			.stream()
			.map((it) -> new NumberedAttribute(type, it.getKey(), it.getValue()))
			.toList();
	}

	/**
	 * Tells whether the class has the annotation, without checking it: the scope that a
	 * superclass names may be in its subclasses.
	 */
	static boolean isOnAny(Class<?> type) {
		return !annotationsIn(type).isEmpty();
	}

	private static Map<String, DocumentNumber> annotationsIn(Class<?> type) {
		Map<String, DocumentNumber> found = new LinkedHashMap<>();
		for (Class<?> each = type; each != null && !each.getName().startsWith("java."); each = each.getSuperclass()) {
			Stream.<AccessibleObject>concat(Stream.of(each.getDeclaredFields()), Stream.of(each.getDeclaredMethods()))
				.filter((member) -> member.isAnnotationPresent(DocumentNumber.class))
				.forEach((member) -> found.putIfAbsent(nameOf(member), member.getAnnotation(DocumentNumber.class)));
		}
		return found;
	}

	private static String nameOf(AccessibleObject member) {
		return (member instanceof Method method)
				? StringUtils.uncapitalizeAsProperty(method.getName().replaceFirst("^[gs]et(?=\\p{Lu})", ""))
				: ((Field) member).getName();
	}

	private @Nullable Accessor named(String element, String name, Predicate<Accessor> fits, String expected) {
		if (name.isEmpty()) {
			return null;
		}
		Accessor member = Accessor.named(this.owner, name);
		if (member.field() == null && member.getter() == null) {
			throw refusal("has " + element + " = \"" + name + "\", and " + this.owner.getSimpleName()
					+ " has no such attribute.", "Name one of its fields.");
		}
		if (!fits.test(member)) {
			throw refusal("has " + element + " = \"" + name + "\", which is a " + member.type().getName() + ".",
					"Name an attribute that is " + expected + ".");
		}
		return member;
	}

	public String name() {
		return this.number.name();
	}

	public @Nullable String scopeName() {
		return (this.scope != null) ? this.scope.name() : null;
	}

	String series() {
		return this.series;
	}

	boolean isScopedByEnum() {
		return this.scope != null && this.scope.type().isEnum();
	}

	boolean isScopedByReference() {
		return this.scopedByReference;
	}

	boolean isScopedByTenantId() {
		return this.scope != null && this.scope.has("org.hibernate.annotations.TenantId");
	}

	@Nullable String valueIn(Object entity) {
		return (String) this.number.read(entity);
	}

	@Nullable Object scopeIn(Object entity) {
		return (this.scope != null) ? this.scope.read(entity) : null;
	}

	/** Narrows a series to a value of the scope attribute, or to a reference's key. */
	Series within(Series all, @Nullable Object value) {
		if (this.scope == null) {
			return all;
		}
		if (value == null) {
			throw unset(this.scope);
		}
		if (SCOPES.stream().noneMatch((type) -> type.isInstance(value))) {
			throw new IllegalArgumentException(this + " cannot count for a " + value.getClass().getName()
					+ ". Name a scope whose key is a String, a whole number, a UUID or a typed id.");
		}
		return all.in((value instanceof TypedId id) ? Long.toString(id.value())
				: (value instanceof Enum<?> constant) ? constant.name() : value.toString());
	}

	/** Narrows a series to the document's day. */
	@SuppressWarnings("JavaUtilDate")
	Series dated(Series all, Object entity) {
		if (this.date == null) {
			return all;
		}
		Object value = this.date.read(entity);
		if (value == null) {
			// Hibernate stamps these only after the number has been taken.
			if (this.date.has("org.hibernate.annotations.CreationTimestamp")
					|| this.date.has("org.hibernate.annotations.CurrentTimestamp")) {
				return all;
			}
			throw unset(this.date);
		}
		if (value instanceof Date old) {
			return (old instanceof java.sql.Date day) ? all.on(day.toLocalDate())
					: all.on(Instant.ofEpochMilli(old.getTime()));
		}
		return (value instanceof LocalDate || value instanceof LocalDateTime)
				? all.on(LocalDate.from((TemporalAccessor) value)) : all.on(Instant.from((TemporalAccessor) value));
	}

	private IllegalArgumentException unset(Accessor member) {
		return new IllegalArgumentException(
				this + " needs " + member.name() + ", which is null. Set it before the document is stored.");
	}

	public StartRefusedException refusal(String problem, String remedy) {
		return new StartRefusedException(this + " " + problem, remedy);
	}

	@Override
	public String toString() {
		return "@DocumentNumber on " + this.owner.getName() + "." + name();
	}

	/** A field, or else a getter. A mistyped name has neither. */
	private record Accessor(String name, Class<?> type, @Nullable Field field, @Nullable Method getter) {

		static Accessor named(Class<?> owner, String name) {
			Field field = ReflectionUtils.findField(owner, name);
			Method getter = ReflectionUtils.findMethod(owner, "get" + StringUtils.capitalize(name));
			Class<?> type = Void.class;
			if (field != null) {
				ReflectionUtils.makeAccessible(field);
				type = ResolvableType.forField(field, owner).toClass();
			}
			else if (getter != null) {
				ReflectionUtils.makeAccessible(getter);
				type = ResolvableType.forMethodReturnType(getter, owner).toClass();
			}
			return new Accessor(name, ClassUtils.resolvePrimitiveIfNecessary(type), field, getter);
		}

		@Nullable Object read(Object entity) {
			if (this.field != null) {
				return ReflectionUtils.getField(this.field, entity);
			}
			return (this.getter != null) ? ReflectionUtils.invokeMethod(this.getter, entity) : null;
		}

		boolean isOneOf(List<Class<?>> types) {
			return types.stream().anyMatch((it) -> it.isAssignableFrom(this.type));
		}

		/** Goes by names, since an application has only some of these libraries. */
		boolean isReference() {
			return this.type.getName().equals("org.springframework.data.jdbc.core.mapping.AggregateReference")
					|| has("jakarta.persistence.ManyToOne") || has("jakarta.persistence.OneToOne");
		}

		boolean has(String annotation) {
			return Stream.<AnnotatedElement>concat(Stream.ofNullable(this.field), Stream.ofNullable(this.getter))
				.flatMap((member) -> Stream.of(member.getAnnotations()))
				.anyMatch((it) -> it.annotationType().getName().equals(annotation));
		}

	}

}
