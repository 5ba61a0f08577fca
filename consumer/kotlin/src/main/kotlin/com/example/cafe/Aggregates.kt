package com.example.cafe

import dev.firn.id.entity.SnowflakeId
import org.springframework.data.annotation.Id
import org.springframework.data.relational.core.mapping.Table
import org.springframework.data.repository.CrudRepository

@Table
data class Note(val text: String, @Id @SnowflakeId val id: Long? = null)

@Table
data class Memo(val text: String, @Id @SnowflakeId val id: Long = 0)

@Table
data class Review(val customer: CustomerId, @Id @SnowflakeId val id: ReviewId? = null)

interface Notes : CrudRepository<Note, Long>

interface Memos : CrudRepository<Memo, Long>

interface Reviews : CrudRepository<Review, ReviewId>
