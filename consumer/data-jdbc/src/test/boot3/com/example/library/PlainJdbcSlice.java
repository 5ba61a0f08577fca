package com.example.library;

import org.springframework.boot.test.autoconfigure.jdbc.JdbcTest;

@JdbcTest
abstract class PlainJdbcSlice {

}
